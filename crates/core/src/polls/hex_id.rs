//! Ids that are hex digits to people, and bytes in the store.

/// Makes a struct of one array of bytes such an id. `$refusal` says what other text should have been.
macro_rules! impls {
    ($name:ident, $refusal:literal) => {
        impl $name {
            pub(super) fn digits(&self) -> const_hex::Buffer<{ size_of::<$name>() }> {
                let mut digits = const_hex::Buffer::new();
                digits.format(&self.0);
                digits
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.digits().as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = &'static str;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                // `const_hex` would also take it with `0x` in front.
                let is_bare = text.len() == 2 * size_of::<$name>();
                const_hex::decode_to_array(text).ok().filter(|_| is_bare).map(Self).ok_or($refusal)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                match to.is_human_readable() {
                    true => to.serialize_str(self.digits().as_str()),
                    false => serde::Serialize::serialize(&self.0, to),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                if !from.is_human_readable() {
                    return serde::Deserialize::deserialize(from).map(Self);
                }
                let text: String = serde::Deserialize::deserialize(from)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(super) use impls;
