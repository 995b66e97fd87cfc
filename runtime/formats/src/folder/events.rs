//! The event that an `#event` line names, in one word or as GameMaker's editor and tutorials print it.

use gimlet_diagnostics::Diagnostic;
use gimlet_project::{Event, keys};

use super::sections::Section;
use crate::context::Context;

pub(super) const PROPERTIES: &str = "properties";
const COLLISION: &str = "collision";

/// The events that take a key, each under all its names.
const KEY_EVENTS: [(&[&str], KeyEvent); 3] = [
    (&["keyboard", "key_down", "keydown", "key"], Event::Keyboard),
    (&["keypress", "key_press", "key_pressed"], Event::KeyPress),
    (&["keyrelease", "key_release", "key_released", "key_up", "keyup"], Event::KeyRelease),
];

/// The menus of GameMaker's editor, whose names tutorials put before an event's.
const CATEGORIES: [&str; 8] = ["alarm", "async", "asynchronous", "draw", "gestures", "mouse", "other", "step"];

/// No event's name has more words than this.
const MOST_WORDS: usize = 8;

type KeyEvent = fn(u8) -> Event;

pub(super) fn read(context: &Context, section: &Section) -> Option<Event> {
    let heading = section.heading.split("//").next().unwrap_or_default();
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let all = heading.split(is_separator).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("event"));
    let words: Vec<_> = all.take(MOST_WORDS + 1).collect();
    let longest = (2..=words.len()).rev().find_map(|count| Some((from_words(context, &words[..count])?, count)));
    match (longest, from_name(context, section)) {
        (Some((event, count)), by_name) if count == words.len() || by_name.is_err() => Some(event),
        (Some((longer, count)), Ok(Some(event))) if longer != event => {
            let (first, phrase) = (&section.name, words[..count].join(" "));
            let problem = Diagnostic::warning(format!("this is the event `{first}`, and the rest is a description"));
            let help = format!("if you meant `{phrase}`, put `//` after that; if not, put `//` after `{first}`");
            context.report(problem.at(section.name_place).help(help));
            Some(event)
        }
        (_, Ok(event)) => event,
        (_, Err(problem)) => {
            context.report(*problem);
            None
        }
    }
}

/// `Draw GUI`, `Other - Room Start`, `Key Press - Space` or `Collision with obj_wall`.
fn from_words(context: &Context, words: &[&str]) -> Option<Event> {
    let (first, rest) = (words[0].to_ascii_lowercase(), &words[1..]);
    if let (COLLISION, [object] | ["with", object]) = (first.as_str(), rest) {
        return context.id(object).map(Event::Collision);
    }
    let with_key = |split: usize| {
        let (name, key) = (words[..split].join("_").to_ascii_lowercase(), words[split..].concat());
        let (_, event) = KEY_EVENTS.iter().find(|(names, _)| names.contains(&name.as_str()))?;
        let spellings =
            [format!("vk_{}", key.to_ascii_lowercase()), format!("vk_{}key", key.to_ascii_lowercase()), key];
        spellings.iter().find_map(|spelling| keys::code(spelling)).map(event)
    };
    // `step Draw` is a Step event with a description.
    let fits_category = |event: &Event| Event::from_name(&first).is_none_or(|own| own.numbers().0 == event.numbers().0);
    let in_category =
        || Event::from_name(&rest.concat()).filter(|it| CATEGORIES.contains(&&*first) && fits_category(it));
    Event::from_name(&words.concat()).or_else(|| (1..words.len()).rev().find_map(with_key)).or_else(in_category)
}

/// The section's first word, with any argument after a colon. A missing object has been reported.
fn from_name(context: &Context, section: &Section) -> Result<Option<Event>, Box<Diagnostic>> {
    let (name, argument) = section.name.split_once(':').unwrap_or((&section.name, ""));
    let lower = name.to_ascii_lowercase().replace(['[', ']'], "");
    let argument_place = context.find_in(section.name_place, argument).unwrap_or(section.name_place);
    let key_event = KEY_EVENTS.iter().find(|(names, _)| names.contains(&lower.as_str()));
    let lacks = |what, example| {
        let problem = Diagnostic::error(format!("this event needs {what}")).at(section.name_place);
        problem.help(format!("name it after a colon, as in `#event {lower}:{example}`"))
    };
    Err(Box::new(match key_event {
        Some(_) if argument.is_empty() => lacks("a key", "vk_space"),
        Some((_, event)) => match keys::code(argument).or_else(|| argument.parse().ok()) {
            Some(key) => return Ok(Some(event(key))),
            None => Diagnostic::error(format!("there is no key called `{argument}`"))
                .at(argument_place)
                .help("a key is a letter, a digit or a name such as `vk_space`")
                .suggest(argument, keys::NAMED.iter().map(|&(name, _)| name)),
        },
        None if lower == COLLISION && argument.is_empty() => lacks("an object", "obj_wall"),
        None if lower == COLLISION => return Ok(context.require(argument, argument_place).map(Event::Collision)),
        None => match Event::from_name(&format!("{lower}{argument}")).or_else(|| Event::from_name(&lower)) {
            Some(event) => return Ok(Some(event)),
            None => unknown_event(name).at(section.name_place),
        },
    }))
}

fn unknown_event(name: &str) -> Diagnostic {
    let message = if name.is_empty() { "this event has no name".into() } else { format!("unknown event `{name}`") };
    let others = KEY_EVENTS.iter().map(|(names, _)| names[0]).chain([PROPERTIES, COLLISION]);
    Diagnostic::error(message)
        .help("name an event as in `create`, `step`, `begin_step`, `alarm0`, `Draw GUI` or `Key Press - Space`")
        .suggest(name, Event::known_names().chain(others))
}
