//! Choices that have a name on the command line.

/// Gives an enum `ALL`, `name`, `Display` and `FromStr`. `$what` ends the sentence `"x" is not …`.
macro_rules! named {
    ($kind:ident, $what:literal, $($variant:ident = $name:literal),+ $(,)?) => {
        impl $kind {
            /// Every choice.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name on the command line, which it also prints as and parses from.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $kind {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, $crate::Error> {
                Self::ALL.iter().copied().find(|choice| choice.name() == name).ok_or_else(|| {
                    let names = [$($name),+].join(", ");
                    $crate::Error::Invalid(format!("{name:?} is not {}: use {names}", $what))
                })
            }
        }
    };
}
pub(crate) use named;
