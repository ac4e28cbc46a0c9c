//! Keeps an exported cell text when a spreadsheet opens the file.
//!
//! A cell that would be taken for a formula, a number, a date or a truth value gets a leading
//! apostrophe. Taking one leading apostrophe off any cell gives the value back.

use std::borrow::Cow;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

pub fn guard(value: &str) -> Cow<'_, str> {
    let may_be_formula = value.starts_with(|c: char| !c.is_alphanumeric());
    let truth = value.eq_ignore_ascii_case("true") || value.eq_ignore_ascii_case("false");
    if may_be_formula || truth || may_be_number_or_date(value) {
        format!("'{value}").into()
    } else {
        value.into()
    }
}

pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').unwrap_or(cell)
}

/// Digits, with no words but those that numbers and dates have: `007`, `1,2`, `12e345`, `SEPT2`.
fn may_be_number_or_date(value: &str) -> bool {
    let belongs = |word: &str| {
        let starts = |name: &&str| {
            name.as_bytes()
                .get(..word.len())
                .is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()))
        };
        match word.len() {
            0 => true,
            1 | 2 => ["e", "t", "am", "pm"].iter().any(|mark| mark.eq_ignore_ascii_case(word)),
            _ => MONTHS.iter().any(starts),
        }
    };
    // No number or date ends in such a word, and every time that is exported does.
    let ends_in_zone = matches!(value.as_bytes(), [.., b'0'..=b'9', b'Z']);
    !ends_in_zone
        && value.contains(char::is_numeric)
        && value.split(|c: char| !c.is_alphabetic()).all(belongs)
}

/// Where the list separator is `;`, a spreadsheet starts a cell there, inside quotes or not.
pub fn guard_after_semicolons(text: &str) -> String {
    let may_be_formula =
        |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let parts = text.split(';').enumerate().map(|(index, part)| {
        if index > 0 && may_be_formula(part) { format!("'{part}") } else { part.to_owned() }
    });
    parts.collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_spreadsheet_would_change_is_guarded() {
        let values = "=1+1|+1|-1|@a|＝1| =1|'a|007|1,2|1-2|12:30|5pm|50%|SEPT2|1-Mar|TRUE\
            |12345678901234567890123456789012|1234567890123456789012345678e012";
        for value in values.split('|') {
            assert_eq!(guard(value), format!("'{value}"));
            assert_eq!(unguard(&guard(value)), value);
        }
    }

    #[test]
    fn the_rest_is_left_as_it_is() {
        let values =
            "|ada|a1,b2|may|Łódź|2030-05-18T19:00:00.000Z|0123456789abcdef0123456789abcdef";
        for value in values.split('|') {
            assert_eq!(guard(value), value);
        }
    }

    #[test]
    fn a_semicolon_cannot_start_a_formula() {
        assert_eq!(guard_after_semicolons("bots; many;=1+1"), "bots; many;'=1+1");
    }
}
