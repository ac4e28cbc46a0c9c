//! One person, however their name is spelled: the rule for voters and for buyers.

use phonelib::{PhoneNumber, PhoneNumberType};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Error, Person, Result};

/// What the names of a poll's voters, or of a stock's buyers, are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PersonFormat {
    /// Any text. Two spellings are two people.
    #[default]
    Text,
    /// An email address, in any case.
    Email,
    /// A phone number, however it is dialled or punctuated.
    Phone,
}

impl PersonFormat {
    pub fn is_text(&self) -> bool {
        *self == Self::Text
    }

    /// Checks the setting `phone_region`, and gives it in capitals.
    pub fn check_region(self, region: Option<String>) -> Result<Option<String>> {
        let Some(region) = region else { return Ok(None) };
        let cause = match phonelib::country_by_code(&region) {
            Some(_) if self == Self::Phone => return Ok(Some(region.to_ascii_uppercase())),
            Some(_) => "applies only to the format \"phone\"",
            None => "must be a country's two-letter code, such as PL",
        };
        Err(Error::invalid("phone_region", cause))
    }

    /// The one spelling that all of this person's share, or why `name` is not of this format. A number
    /// with no `+` is read as it would be dialled in `region`.
    pub fn canonical(self, name: &Person, region: Option<&str>) -> Result<Person, &'static str> {
        match self {
            Self::Text => Ok(name.clone()),
            Self::Email if is_email(name.as_str()) => name.folded().try_into(),
            Self::Email => Err("must be an email address"),
            Self::Phone => phone_number(name.as_str(), region)?.e164().parse(),
        }
    }
}

fn is_email(text: &str) -> bool {
    let is_allowed =
        |c: char| c.is_alphanumeric() || c.is_ascii_graphic() && !"@<>()[],;:\"\\".contains(c);
    text.split_once('@').is_some_and(|(mailbox, domain)| {
        !mailbox.is_empty()
            && mailbox.chars().chain(domain.chars()).all(is_allowed)
            && domain.contains('.')
            && !domain.split('.').any(str::is_empty)
    })
}

fn phone_number(text: &str, region: Option<&str>) -> Result<PhoneNumber, &'static str> {
    let text: String = text.nfkc().collect();
    // The crate reads letters as a keypad's digits, which would make a number of many a name.
    let is_digits = !text.contains(char::is_alphabetic);
    // An extension does not make another person.
    let text = text.split(['#', ',', ';']).next().unwrap_or_default();
    match region {
        Some(region) => (PhoneNumber::parse_with_country(text, region).filter(|_| is_digits))
            .map(|dialled| with_bare_country_code(text, &dialled).unwrap_or(dialled))
            .ok_or("must be a phone number"),
        None => (PhoneNumber::parse(text).filter(|_| is_digits && text.contains('+')))
            .ok_or("must be a phone number that starts with + and its country's code"),
    }
}

/// SMS gateways write `+49 170 1234567` as `491701234567`, which the crate takes for a long national
/// number. Some national numbers do start with their country's code, so length and type decide.
fn with_bare_country_code(text: &str, dialled: &PhoneNumber) -> Option<PhoneNumber> {
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    let international = PhoneNumber::parse(&format!("+{digits}"))?;
    let is_mobile = |number: &PhoneNumber| {
        matches!(number.phone_type(), PhoneNumberType::Mobile | PhoneNumberType::FixedLineOrMobile)
    };
    let is_likelier = match digits.len() {
        12.. => true,
        // Brazil has an area with its own code, and mobile numbers of 11 digits.
        _ if dialled.country_code() == 55 => false,
        11 => true,
        10 => is_mobile(&international) && !is_mobile(dialled),
        _ => false,
    };
    let code = dialled.country_code();
    let is_home = international.country_code() == code && digits.starts_with(&code.to_string());
    (is_home && is_likelier).then_some(international)
}

#[cfg(test)]
mod tests {
    use super::PersonFormat::{Email, Phone};
    use super::*;

    fn spelled(format: PersonFormat, region: Option<&str>, name: &str) -> Option<String> {
        format.canonical(&name.parse().unwrap(), region).ok().map(|name| name.to_string())
    }

    #[test]
    fn every_way_to_dial_a_number_is_one_person() {
        for name in ["+1 202 555 0143", "12025550143", "011 1 202 555 0143", "(202) 555-0143"] {
            assert_eq!(spelled(Phone, Some("US"), name).unwrap(), "+12025550143", "{name}");
        }
        for name in ["512 345 678", "0048512345678", "48512345678", "+48 512-345-678"] {
            assert_eq!(spelled(Phone, Some("PL"), name).unwrap(), "+48512345678", "{name}");
        }
        for name in
            ["+49 170 1234567#1", "491701234567;2", "49 (0)170 1234567", "４９１７０１２３４５６７"]
        {
            assert_eq!(spelled(Phone, Some("DE"), name).unwrap(), "+491701234567", "{name}");
        }
        assert_eq!(spelled(Phone, None, "+44 (0)20 7946 0958").unwrap(), "+442079460958");
    }

    #[test]
    fn a_country_code_needs_no_plus_and_is_not_seen_where_there_is_none() {
        let gateways = "DE491701234567 IN919876543210 IT393331234567 NL31612345679 TR905321234567 \
                        FI358401234567 SG6591234567 BR5511961234567";
        for (region, name) in gateways.split(' ').map(|case| case.split_at(2)) {
            assert_eq!(spelled(Phone, Some(region), name), Some(format!("+{name}")));
        }
        for (region, name) in
            [("IT", "3931234567"), ("IN", "9198765432"), ("BR", "55977841072"), ("PL", "486123456")]
        {
            let code = &name[..2];
            assert_eq!(spelled(Phone, Some(region), name), Some(format!("+{code}{name}")));
        }
    }

    #[test]
    fn case_does_not_make_a_new_address() {
        assert_eq!(spelled(Email, None, " Ann@Example.COM").unwrap(), "ann@example.com");
    }

    #[test]
    fn what_is_neither_is_refused() {
        for name in ["ann", "12345", "+1 202 555", "ann@example.com", "+1 800 FLOWERS"] {
            assert_eq!(spelled(Phone, Some("US"), name), None, "{name}");
        }
        assert_eq!(spelled(Phone, None, "202 555 0143"), None);
        for name in ["ann", "@a.pl", "ann@a", "ann@a.pl.", "a@b@c.pl", "a b@c.pl", "a\u{200b}@c.pl"]
        {
            assert_eq!(spelled(Email, None, name), None, "{name}");
        }
    }

    #[test]
    fn a_region_is_a_country_and_needs_phone_numbers() {
        assert_eq!(Phone.check_region(Some("pl".into())), Ok(Some("PL".into())));
        assert!(Phone.check_region(Some("Poland".into())).is_err());
        assert!(Email.check_region(Some("PL".into())).is_err());
    }
}
