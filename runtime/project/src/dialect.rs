//! The rules that differ between versions of GameMaker.
//!
//! Code that depends on one asks `project.dialect.has(Legacy::...)`, and never compares versions or looks at a format.
//! To add a rule, add a row to [`Legacy`]'s table. If GameMaker has a switch for it, also add that to the loaders.

use std::fmt;
use std::str::FromStr;

macro_rules! legacy_rules {
    ($($(#[$doc:meta])* $rule:ident before ($major:literal, $minor:literal),)*) => {
        /// A way in which older versions of GameMaker behave and newer ones do not.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Legacy {
            $($(#[$doc])* $rule,)*
        }

        impl Legacy {
            pub const ALL: &[Self] = &[$(Self::$rule,)*];

            /// The first version in which a new project no longer behaves in this way.
            pub fn replaced_in(self) -> GameMakerVersion {
                match self {
                    $(Self::$rule => GameMakerVersion::new($major, $minor),)*
                }
            }
        }
    };
}

legacy_rules! {
    /// A string is in single or double quotes, may span lines, and has no escapes.
    RawStrings before (2, 0),
    /// A built-in that wants a number takes `undefined` for 0.
    UndefinedIsZero before (2, 0),
    /// In text that is drawn or measured, `#` starts a new line and `\#` is the sign itself.
    HashNewlines before (2, 0),
    /// Instances at one depth are drawn oldest first.
    DrawingByAge before (2, 0),
    /// The obsolete built-ins are ordinary ones, which a game's variables do not hide.
    ObsoleteBuiltins before (2, 0),
    /// Setting an element of an obsolete array, as in `view_xview[0] = 8`, makes no variable of the game's own.
    ObsoleteArrays before (2, 0),
    /// A script that declares no function is the body of one, and does not run as the game starts.
    ScriptIsFunction before (2, 3),
    /// The same holds for a script that can only be meant so, such as one that reads `argument0`.
    ScriptMayBeFunction before (2, 3),
    /// `function`, `new`, `static` and the other later keywords are ordinary names, and a game's variable hides a
    /// built-in constant.
    FewerReservedWords before (2, 3),
    /// The compiler lets some slips pass, such as `var a b`, `a[] = 0` and `player.view_xview[0]`.
    LooseSyntax before (2, 3),
    /// `a[j]` is `a[0, j]`.
    IndexInFirstRow before (2, 3),
    /// A built-in that wants a number, and a condition, take text that spells none for 0.
    TextIsZero before (2, 3),
    /// JSON may have its keys and strings in single quotes.
    JsonSingleQuotes before (2, 3),
    /// The game goes on after a `show_error` that is not told to abort.
    ErrorsMayBeIgnored before (2, 3),
    /// What runs before the first room has a blank instance as `self`, and not the global variables.
    StartsAsInstance before (2, 3),
    /// Bounding boxes are whole pixels.
    CollisionCompatibility before (2022, 1),
    /// An instance's id is a plain number, to `is_real`, `typeof`, `string` and JSON.
    NumberedInstances before (2022, 1),
    /// Writing to an array that was passed or assigned copies it first.
    CopyOnWriteArrays before (2022, 2),
    /// An asset, a data structure or another resource is a plain number, to `is_real`, `typeof`, `string` and JSON.
    NumberedResources before (2023, 8),
    /// As a room starts, `with` also visits the placed instances whose Create events are still to come.
    WithBeforeCreate before (2024, 8),
    /// A constructor may be called without `new`, and then runs as its caller.
    ConstructorCalls before (2024, 11),
    /// A function that is called while its statics are being set starts to set them again.
    ReentrantStatics before (2024, 11),
    /// `other` is not changed by calling a bound method, though a dot before the call changes it.
    OtherBehaviour before (2024, 11),
    /// A string converts to a number even if other characters follow the number.
    NumberConversion before (2024, 11),
    /// JSON may have extra characters at its end.
    JsonParsing before (2024, 11),
    /// Misuse of an audio function is logged instead of thrown.
    AudioErrors before (2024, 11),
    /// A shape's coordinates name pixels and not edges, so it includes its right and bottom ones.
    PrimitiveDrawing before (2024, 14),
    /// `instance_change` and `position_change` may be called.
    InstanceChange before (2024, 14),
}

/// The rules that one game is played by: those of a version of GameMaker, as changed by the game's options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    version: Option<GameMakerVersion>,
    rules: [bool; Legacy::ALL.len()],
}

impl Dialect {
    /// The rules of a project that was started in this version.
    pub fn of(version: GameMakerVersion) -> Self {
        Self { version: Some(version), rules: std::array::from_fn(|rule| version < Legacy::ALL[rule].replaced_in()) }
    }

    pub fn has(&self, rule: Legacy) -> bool {
        self.rules[rule as usize]
    }

    pub fn set(&mut self, rule: Legacy, is_on: bool) {
        self.rules[rule as usize] = is_on;
    }

    /// The version that it was made from, for messages and for writing the game out.
    pub fn version(&self) -> Option<GameMakerVersion> {
        self.version
    }
}

impl Default for Dialect {
    /// The newest rules, but for the older ones that many tutorials were written for.
    fn default() -> Self {
        let mut dialect = Self { version: None, rules: [false; Legacy::ALL.len()] };
        dialect.set(Legacy::ScriptMayBeFunction, true);
        dialect.set(Legacy::PrimitiveDrawing, true);
        dialect.set(Legacy::InstanceChange, true);
        dialect.set(Legacy::ObsoleteArrays, true);
        dialect.set(Legacy::WithBeforeCreate, true);
        dialect
    }
}

/// A release of GameMaker, such as 1.4, 2.3 or 2024.11. A later release compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GameMakerVersion {
    major: u32,
    minor: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a version of GameMaker, such as \"2.3\", \"2023.8\" or \"2024.11\"")]
pub struct UnknownVersion;

impl GameMakerVersion {
    pub const fn new(major: u32, minor: u32) -> Self {
        Self { major, minor }
    }
}

impl FromStr for GameMakerVersion {
    type Err = UnknownVersion;

    /// Takes a version as GameMaker shows it. Numbers after the second name a build, and change no rule.
    fn from_str(text: &str) -> Result<Self, UnknownVersion> {
        let numbers: Vec<u32> = text.split('.').map(str::parse).collect::<Result<_, _>>().or(Err(UnknownVersion))?;
        match numbers[..] {
            // The long-term release 2022.0 was made from the monthly release of that autumn.
            [2022, 0, ..] => Ok(Self::new(2022, 9)),
            // Betas: 23.1 led up to 2.3's updates, and 2024.1400 to 2024.14.
            [23, 1, ..] => Ok(Self::new(2, 3)),
            [year @ 2022..=2999, beta @ (100..), ..] => Ok(Self::new(year, beta / 100)),
            [major @ (1 | 2 | 2022..=2999), minor, ..] => Ok(Self::new(major, minor)),
            _ => Err(UnknownVersion),
        }
    }
}

impl fmt::Display for GameMakerVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
