//! Numbers and lists as they appear in sentences.

use std::fmt::Display;
use std::time::Duration;

/// A whole number with thousands separators: `8,250,733`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A number that is not negative, with thousands separators and one decimal: `9,875.2`.
pub fn with_a_decimal(number: f64) -> String {
    let tenths = (10.0 * number).round() as u64;
    format!("{}.{}", grouped(tenths / 10), tenths % 10)
}

/// A number to about three digits, in thousands or millions if need be: `512`, `425k`, `8.25M`, `1,300M`.
pub fn rounded(number: f64) -> String {
    // 999,900 rounds to a million, so it is written as one.
    let power = (number.max(1.0) * 1.0005).log10() as usize;
    let decimals = 2 - power % 3;
    match power {
        0..3 => format!("{number:.0}"),
        3..6 => format!("{:.decimals$}k", number / 1e3),
        6..9 => format!("{:.decimals$}M", number / 1e6),
        _ => format!("{}M", grouped((number / 1e6).round())),
    }
}

/// A whole number in full if it is short enough to take in, and otherwise as `2.05 × 10¹⁵⁰`.
pub fn legible(number: impl Display) -> String {
    const MOST_DIGITS: usize = 24;
    let digits = number.to_string();
    if digits.len() <= MOST_DIGITS { grouped(digits) } else { scientific(digits) }
}

/// A whole number to three digits, with its power of ten: `2.05 × 10¹⁵`.
pub fn scientific(number: impl Display) -> String {
    let digits = number.to_string();
    let first_four: String = digits.chars().chain(std::iter::repeat('0')).take(4).collect();
    let first_four: u64 = first_four.parse().unwrap_or(0);
    let rounded = ((first_four + 5) / 10).to_string();
    // Rounding 999 up gives one more digit, and so the next power.
    let power = digits.len() - 1 + rounded.len().saturating_sub(3);
    let decimals = rounded.get(1..3).unwrap_or("0");
    format!("{}.{decimals} × {}", &rounded[..1], power_of_ten(power))
}

/// A margin as a percentage, rounded up so that it promises no more than is known: `1.3%`, `10%`.
pub fn margin(share: f64) -> String {
    format!("{}%", (1000.0 * share).ceil() / 10.0)
}

/// Ten with a raised exponent: `10¹⁵`.
pub fn power_of_ten(power: usize) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let mut text = "10".to_owned();
    for digit in power.to_string().bytes() {
        text.push(RAISED[usize::from(digit - b'0')]);
    }
    text
}

/// A number with its noun: `1 square`, `1,024 squares`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// A place in a sequence: `1st`, `2nd`, `11th`.
pub fn ordinal(place: usize) -> String {
    let is_teen = (11..=19).contains(&(place % 100));
    let ending = match place % 10 {
        1 if !is_teen => "st",
        2 if !is_teen => "nd",
        3 if !is_teen => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

/// A list in prose: `a1, b3 and c2`.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A phrase with a capital letter and a full stop.
pub fn sentence(phrase: impl Display) -> String {
    let mut text = format!("{phrase}.");
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// A time as a stopwatch shows it: `2:05`, or `1:02:05`.
pub fn clock(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    if minutes < 60 {
        return format!("{minutes}:{seconds:02}");
    }
    format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60)
}

/// A length of time in the unit that suits it.
pub fn duration(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    if seconds < 0.01 {
        format!("{:.2} ms", seconds * 1e3)
    } else if seconds < 1.0 {
        format!("{:.0} ms", seconds * 1e3)
    } else if seconds < 60.0 {
        format!("{seconds:.1} s")
    } else {
        format!("{} min {} s", time.as_secs() / 60, time.as_secs() % 60)
    }
}

/// A forecast in words that do not promise too much.
pub fn roughly(seconds: f64) -> String {
    match seconds {
        ..3.0 => "a moment".to_owned(),
        ..50.0 => format!("about {} seconds", (seconds / 5.0).ceil() * 5.0),
        ..90.0 => "about a minute".to_owned(),
        ..5400.0 => format!("about {:.0} minutes", seconds / 60.0),
        _ => format!("about {:.0} hours", seconds / 3600.0),
    }
}

/// An amount of memory or disk, rounded up to two significant digits, and to 10 MB at least: `2.7 GB`.
pub fn bytes_rounded_up(bytes: f64) -> String {
    let digits = (bytes / 1e6).max(1.0).log10() as i32 + 1;
    let unit = 10_f64.powi((digits - 2).max(1));
    match (bytes / 1e6 / unit).ceil() * unit {
        megabytes @ ..1e3 => format!("{megabytes} MB"),
        megabytes @ ..1e6 => format!("{} GB", megabytes / 1e3),
        megabytes => format!("{} TB", megabytes / 1e6),
    }
}

/// Somebody's text, quoted for a message: kept short, with control characters spelt out.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(&shortened(text, 40)))
}

/// At most so many characters of a text, and an ellipsis if there were more.
pub fn shortened(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest) {
        Some((cut, _)) => format!("{}…", text[..cut].trim_end()),
        None => text.to_owned(),
    }
}

/// Text with its control characters spelt out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut printable = String::new();
    for character in text.chars() {
        if character.is_control() {
            printable.extend(character.escape_debug());
        } else {
            printable.push(character);
        }
    }
    printable
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(grouped(999), "999");
        assert_eq!(grouped(8_250_733), "8,250,733");
        assert_eq!(
            [0.0, 512.0, 8_250_733.0, 999_900.0, 1.3e9].map(rounded),
            ["0", "512", "8.25M", "1.00M", "1,300M"]
        );
        assert_eq!(legible(2047 * 10_u128.pow(27)), "2.05 × 10³⁰");
        assert_eq!(legible(2044 * 10_u128.pow(27)), "2.04 × 10³⁰");
        assert_eq!(legible(9996 * 10_u128.pow(27)), "1.00 × 10³¹");
        assert_eq!(legible(19_591_828_170_979_904_u64), "19,591,828,170,979,904");
        assert_eq!([1, 2, 3, 8, 12].map(ordinal), ["1st", "2nd", "3rd", "8th", "12th"]);
        assert_eq!([0.000_001, 0.012_01, 0.1].map(margin), ["0.1%", "1.3%", "10%"]);
        assert_eq!(counted(1, "square"), "1 square");
        assert_eq!(counted(1000, "square"), "1,000 squares");
        assert_eq!(duration(Duration::from_secs(61)), "1 min 1 s");
    }

    #[test]
    fn lists_and_quotes_read_well() {
        assert_eq!(listed(["a1"]), "a1");
        assert_eq!(listed(["a1", "b3", "c2"]), "a1, b3 and c2");
        assert_eq!(quoted("a\u{1b}[2J"), r#""a\u{1b}[2J""#);
    }
}
