//! A column that a command reads, and how it is found in a header.

use super::visible;

#[derive(Clone)]
pub struct Column {
    /// Earlier ones are preferred.
    names: &'static [&'static str],
    /// The flag that names another column, and what the user gave it.
    flag: Option<(&'static str, Vec<String>)>,
    pub(super) required: bool,
    spans: bool,
}

impl Column {
    pub const fn required(names: &'static [&'static str]) -> Self {
        Self { names, flag: None, required: true, spans: false }
    }

    pub const fn optional(names: &'static [&'static str]) -> Self {
        Self { names, flag: None, required: false, spans: false }
    }

    /// A list, which may go on in numbered columns and in the nameless ones after it. Its cells
    /// come as the lines of one text.
    pub const fn spanning(names: &'static [&'static str]) -> Self {
        Self { names, flag: None, required: true, spans: true }
    }

    /// Reads the columns that were given to `flag` instead, if there are any.
    pub fn or_named(self, flag: &'static str, given: &[String]) -> Self {
        Self { flag: Some((flag, given.to_vec())), ..self }
    }

    pub(super) fn flag(&self) -> Option<&'static str> {
        self.flag.as_ref().map(|&(flag, _)| flag)
    }

    fn given(&self) -> &[String] {
        self.flag.as_ref().map_or(&[], |(_, given)| given)
    }

    pub(super) fn name(&self) -> String {
        if self.given().is_empty() { self.names[0].to_owned() } else { self.given().join(",") }
    }

    /// Where it is in `header`, from left to right. Empty if it is not there.
    pub(super) fn positions(&self, header: &[String]) -> Vec<usize> {
        let find = |name: &str| header.iter().position(|own| is_same_name(own, name));
        let named: Vec<usize> = match self.given() {
            [] => self.names.iter().find_map(|name| find(name)).into_iter().collect(),
            given => given.iter().map(|name| find(name)).collect::<Option<_>>().unwrap_or_default(),
        };
        if !self.spans {
            return named;
        }
        let mut is_inside = false;
        let belongs = |&at: &usize| {
            let goes_on = is_inside && is_nameless(&header[at]);
            is_inside = goes_on || named.contains(&at) || self.is_numbered_as(&header[at]);
            is_inside
        };
        (0..header.len()).filter(belongs).collect()
    }

    /// `choice 2`, `choices.1`.
    fn is_numbered_as(&self, heading: &str) -> bool {
        let stem = heading.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_ours = |name: &&str| is_same_name(stem.trim_end_matches(['.', '#']), name);
        self.given().is_empty() && stem != heading && self.names.iter().any(is_ours)
    }
}

/// pandas writes a blank heading back as `Unnamed: 2`, Excel as `Column2`, and R as `...2`.
pub fn is_nameless(heading: &str) -> bool {
    let stem = heading.trim_end_matches(|c: char| c.is_ascii_digit());
    visible(heading).is_empty()
        || (stem != heading && ["Unnamed: ", "Column", "..."].contains(&stem))
}

/// `cast_at`, `Cast At` and `castAt` are one name.
pub fn is_same_name(one: &str, other: &str) -> bool {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '_' | '-');
    let letters = |name: &str| visible(name).replace(is_gap, "").to_lowercase();
    !one.is_empty() && letters(one) == letters(other)
}
