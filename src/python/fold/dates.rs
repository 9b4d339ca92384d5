//! Dates, times and durations that are written out in numbers.

use crate::calendar::days_in_month;
use crate::platform::names::is_among;
use crate::python::problem::{Problem, TYPE_ERROR, VALUE_ERROR};
use crate::python::values::{Arguments, Value};

const PARTS: [&str; 6] = ["year", "month", "day", "hour", "minute", "second"];

/// The numbers in a call of `date`, `datetime` or `time`, in the order of `PARTS`, if that is all it has.
fn numbers(path: &str, arguments: &Arguments) -> Option<[i64; 6]> {
    let wanted = match path {
        "datetime.date" => 0..3,
        "datetime.datetime" => 0..6,
        "datetime.time" => 3..6,
        _ => return None,
    };
    let (mut numbers, mut used) = ([1, 1, 1, 0, 0, 0], 0);
    for (position, index) in wanted.enumerate() {
        match arguments.get(position, PARTS[index]) {
            Some(value) => (numbers[index], used) = (value.as_int()?, used + 1),
            None if index < 3 => return None,
            None => {}
        }
    }
    (used + usize::from(is_utc(arguments)) == arguments.values().count()).then_some(numbers)
}

fn is_utc(arguments: &Arguments) -> bool {
    matches!(arguments.keyword("tzinfo"), Some(Value::Named("datetime.UTC" | "datetime.timezone.utc")))
}

pub fn impossible_date(path: &str, arguments: &Arguments) -> Option<Problem> {
    const UNITS: &str = "weeks days hours minutes seconds milliseconds microseconds **";
    let is_no_number = |it: &Value| matches!(it, Value::Str(_) | Value::None | Value::Tuple(_));
    let mut given = arguments.keywords.iter().map(|(name, _)| *name);
    let has_day = |it: &Arguments| it.is_partial || it.get(2, "day").is_some();
    match path {
        "datetime.timedelta" if let Some(unit) = given.find(|it| !is_among(UNITS, it)) => {
            return Some(Problem::raises(TYPE_ERROR, format!("`timedelta` does not take `{unit}`.")));
        }
        "datetime.date" | "datetime.datetime" | "datetime.time" | "datetime.timedelta"
            if arguments.positional.iter().take(3).any(is_no_number) =>
        {
            return Some(Problem::raises(
                TYPE_ERROR,
                format!("`{path}` takes numbers. For text, there is `fromisoformat`."),
            ));
        }
        "datetime.date" | "datetime.datetime" if !has_day(arguments) => {
            return Some(Problem::raises(TYPE_ERROR, "A date needs its year, month and day, as three numbers."));
        }
        _ => {}
    }
    let numbers @ [year, month, ..] = numbers(path, arguments)?;
    let ranges = [1..=9999, 1..=12, 1..=days_in_month(year, month), 0..=23, 0..=59, 0..=59];
    let wrong = (0..6).find(|index| !ranges[*index].contains(&numbers[*index]))?;
    Some(Problem::raises(VALUE_ERROR, format!("There is no {} {} here.", PARTS[wrong], numbers[wrong])))
}

/// The length of a `timedelta(...)` of whole seconds.
pub fn seconds(duration: Value) -> Option<f64> {
    const UNITS: [(usize, &str, f64); 5] = [
        (0, "days", 86_400.0),
        (1, "seconds", 1.0),
        (4, "minutes", 60.0),
        (5, "hours", 3600.0),
        (6, "weeks", 604_800.0),
    ];
    let arguments = &duration.made_by("datetime.timedelta")?.arguments;
    let given = UNITS.iter().filter_map(|(position, name, unit)| Some((arguments.get(*position, name)?, unit)));
    let parts: Vec<_> = given.map(|(count, unit)| Some(count.as_float()? * unit)).collect::<Option<_>>()?;
    let total = parts.iter().fold(0.0, |total, part| total + part);
    (parts.len() == arguments.values().count() && total.fract() == 0.0 && total.abs() < 1e12).then_some(total)
}

/// A date, time or duration as Pydantic writes it in JSON.
pub fn iso_format(value: Value) -> Option<String> {
    let Value::Made(made) = value else { return None };
    if let Some(total) = seconds(value) {
        let (sign, total) = (if total < 0.0 { "-" } else { "" }, total.abs() as i64);
        let part = |count: i64, unit: &str| if count == 0 { String::new() } else { format!("{count}{unit}") };
        let days = part(total / 86_400 / 365, "Y") + &part(total / 86_400 % 365, "D");
        let time = part(total / 3600 % 24, "H") + &part(total / 60 % 60, "M") + &part(total % 60, "S");
        return Some(match time.as_str() {
            _ if total == 0 => "PT0S".into(),
            "" => format!("{sign}P{days}"),
            _ => format!("{sign}P{days}T{time}"),
        });
    }
    let [year, month, day, hour, minute, second] = numbers(made.by, &made.arguments)?;
    let zone = if is_utc(&made.arguments) { "Z" } else { "" };
    let (date, time) = (format!("{year:04}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}{zone}"));
    Some(match made.by {
        "datetime.date" => date,
        "datetime.time" => time,
        _ => format!("{date}T{time}"),
    })
}
