//! The Gregorian calendar, which starts at the year 1 as Python's does.

/// `month` is from 1 to 12.
pub fn days_in_month(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + i64::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// Whether there is such a year, month and day.
pub fn has_date(date: [u32; 3]) -> bool {
    let [year, month, day] = date.map(i64::from);
    year > 0 && (1..=12).contains(&month) && (1..=days_in_month(year, month)).contains(&day)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_real_dates_exist() {
        for date in [[2024, 2, 29], [2000, 2, 29], [1, 1, 1], [2030, 12, 31]] {
            assert!(has_date(date), "{date:?}");
        }
        for date in [[2023, 2, 29], [1900, 2, 29], [0, 1, 1], [2030, 4, 31], [2030, 13, 1], [2030, 1, 0]] {
            assert!(!has_date(date), "{date:?}");
        }
    }
}
