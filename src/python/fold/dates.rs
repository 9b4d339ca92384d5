//! Dates, times and durations that are written out in numbers.

use crate::calendar::days_in_month;
use crate::python::problem::{Problem, VALUE_ERROR};
use crate::python::values::{Arguments, Value};

const PARTS: [&str; 6] = ["year", "month", "day", "hour", "minute", "second"];

/// The numbers in a call of `date`, `datetime` or `time`, in the order of `PARTS`.
fn numbers(path: &str, arguments: &Arguments) -> Option<[i64; 6]> {
    let wanted = match path {
        "datetime.date" => 0..3,
        "datetime.datetime" => 0..6,
        "datetime.time" => 3..6,
        _ => return None,
    };
    let mut numbers = [1, 1, 1, 0, 0, 0];
    for (position, index) in wanted.enumerate() {
        match arguments.get(position, PARTS[index]) {
            Some(value) => numbers[index] = value.as_int()?,
            None if index < 3 => return None,
            None => {}
        }
    }
    Some(numbers)
}

pub fn impossible_date(path: &str, arguments: &Arguments) -> Option<Problem> {
    let numbers @ [year, month, ..] = numbers(path, arguments)?;
    let ranges = [1..=9999, 1..=12, 1..=days_in_month(year, month), 0..=23, 0..=59, 0..=59];
    let wrong = (0..6).find(|index| !ranges[*index].contains(&numbers[*index]))?;
    Some(Problem::raises(VALUE_ERROR, format!("There is no {} {} here.", PARTS[wrong], numbers[wrong])))
}

/// The length of a `timedelta(...)` of whole seconds.
pub fn seconds(duration: Value) -> Option<f64> {
    const UNITS: [(&str, f64); 5] =
        [("days", 86_400.0), ("seconds", 1.0), ("minutes", 60.0), ("hours", 3600.0), ("weeks", 604_800.0)];
    let arguments = &duration.result_of("datetime.timedelta")?.arguments;
    let given = UNITS.iter().filter_map(|(name, unit)| Some((arguments.keyword(name)?, unit)));
    let parts: Vec<_> = given.map(|(count, unit)| Some(count.as_float()? * unit)).collect::<Option<_>>()?;
    let total = parts.iter().fold(0.0, |total, part| total + part);
    (parts.len() == arguments.values().count() && total.fract() == 0.0 && total.abs() < 1e12).then_some(total)
}

/// A date or time as Pydantic writes it in JSON.
pub fn iso_format(value: Value) -> Option<String> {
    let Value::CallResult(call) = value else { return None };
    let [year, month, day, hour, minute, second] = numbers(call.by, &call.arguments)?;
    let zone = match call.arguments.keyword("tzinfo") {
        None => "",
        Some(Value::CallResult(zone)) if zone.by.starts_with("datetime.") => "Z",
        Some(_) => return None,
    };
    let (date, time) = (format!("{year:04}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}{zone}"));
    Some(match call.by {
        "datetime.date" => date,
        "datetime.time" => time,
        _ => format!("{date}T{time}"),
    })
}
