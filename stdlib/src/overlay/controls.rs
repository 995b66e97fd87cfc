//! The controls of a debug view: the built-ins that make them, and what each shows and does.

use std::rc::Rc;

use gimlet_graphics::Colour;
use gimlet_vm::{Context, Result, Root, Value, builtin, parse_number};

use super::reference::{Place, name_of, value_of};
use super::views::add_controls;
use super::widgets::Ui;

#[derive(Clone)]
pub struct Control {
    label: String,
    /// A reference, or for some kinds a plain value.
    target: Root,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    SameLine,
    Text,
    /// With how far along the line its text is, from 0 to 1.
    Separator(f32),
    Watch,
    Checkbox,
    Slider {
        range: [f64; 2],
        step: f64,
    },
    Colour,
    DropDown(Rc<[(String, Root)]>),
    TextInput(InputType),
    Button([Option<f32>; 2]),
    Sprite(Picture),
    SpriteButton(Picture),
}

#[derive(Clone, Copy)]
enum InputType {
    String,
    Integer,
    Real,
}

#[derive(Clone)]
struct Picture {
    sprite: Root,
    frame: Root,
    size: [Option<f32>; 2],
    /// The left, top, width and height of the part of the sprite to show.
    part: [Option<f32>; 4],
}

impl Control {
    pub fn draw(&self, ui: &mut Ui<'_>) -> Result<()> {
        let (label, value) = (self.label.as_str(), value_of(ui.vm, self.target.get()));
        ui.vm.heap.pin(value);
        let number = value.as_number().unwrap_or(0.0);
        let new: Option<Value> = match &self.kind {
            Kind::SameLine => {
                ui.same_line();
                None
            }
            Kind::Text => {
                let text = ui.vm.text(value)?;
                ui.text(&text, 0.0).map(|()| None)?
            }
            &Kind::Separator(alignment) => {
                let text = ui.vm.text(value)?;
                ui.separator(&text, alignment).map(|()| None)?
            }
            Kind::Watch => {
                let text = ui.vm.text(value)?;
                ui.watch(label, &text).map(|()| None)?
            }
            Kind::Checkbox => ui.checkbox(label, number > 0.5)?.map(Value::from),
            &Kind::Slider { range, step } => ui.slider(label, number, range, step)?.map(Value::from),
            Kind::Colour => draw_colour(ui, label, number as u32)?.map(Value::from),
            Kind::DropDown(options) => {
                let is_chosen = |it: &Root| {
                    it.is(value)
                        || it.as_number() == Some(number)
                        || it.as_str().is_some_and(|text| Some(text) == value.as_str())
                };
                let names: Vec<_> = options.iter().map(|(name, _)| name.as_str()).collect();
                let chosen = ui.drop_down(label, &names, options.iter().position(|(_, it)| is_chosen(it)))?;
                chosen.map(|index| options[index].1.get())
            }
            &Kind::TextInput(kind) => {
                let text = if value.as_real().is_some() { number.to_string() } else { ui.vm.text(value)? };
                match (ui.text_field(label, &text)?, kind) {
                    (None, _) => None,
                    (Some(typed), InputType::String) => Some(ui.vm.heap.string(&typed)?.into()),
                    (Some(typed), InputType::Real) => typed_number(&typed).map(Value::from),
                    (Some(typed), InputType::Integer) => typed_number(&typed).map(|it| ui.vm.heap.int64(it as i64)),
                }
            }
            &Kind::Button(size) => {
                let is_clicked = ui.button(label, size)?;
                return if is_clicked { ui.vm.call(value, &[]).map(drop) } else { Ok(()) };
            }
            Kind::Sprite(picture) => {
                ui.text(label, 0.0)?;
                picture.draw(ui).map(|_| None)?
            }
            Kind::SpriteButton(picture) => {
                return if picture.draw(ui)? { ui.vm.call(value, &[]).map(drop) } else { Ok(()) };
            }
        };
        if let Some(new) = new
            && let Some(place) = Place::of(ui.vm, self.target.get())
        {
            place.set(ui.vm, new);
        }
        Ok(())
    }
}

impl Picture {
    /// Says whether it was clicked.
    fn draw(&self, ui: &mut Ui<'_>) -> Result<bool> {
        let (sprite, frame) = (value_of(ui.vm, self.sprite.get()), value_of(ui.vm, self.frame.get()));
        let mut side = |name: &str| Some(ui.vm.call_builtin(name, &[sprite]).ok()?.as_number()? as f32);
        let (Some(width), Some(height)) = (side("sprite_get_width"), side("sprite_get_height")) else {
            return Ok(false);
        };
        let whole = [0.0, 0.0, width, height];
        let part = [0, 1, 2, 3].map(|at| self.part[at].unwrap_or(whole[at]));
        ui.picture(sprite, frame, part, [self.size[0].unwrap_or(width), self.size[1].unwrap_or(height)])
    }
}

fn draw_colour(ui: &mut Ui<'_>, label: &str, colour: u32) -> Result<Option<u32>> {
    let [red, green, blue, _] = colour.to_le_bytes();
    ui.swatch(label, Colour([red, green, blue, 255]))?;
    let mut channels = [red, green, blue, 0];
    for (channel, name) in channels.iter_mut().zip(["  red", "  green", "  blue"]) {
        *channel = ui.slider(name, f64::from(*channel), [0.0, 255.0], 1.0)?.map_or(*channel, |new| new as u8);
    }
    Ok(Some(u32::from_le_bytes(channels)).filter(|&new| new != colour & 0xFF_FFFF))
}

/// A decimal, `0x` or `0b` number.
pub fn typed_number(text: &str) -> Option<f64> {
    let in_base = |prefix: &str, base: u32| i64::from_str_radix(text.trim().strip_prefix(prefix)?, base).ok();
    in_base("0x", 16).or_else(|| in_base("0b", 2)).map(|whole| whole as f64).or_else(|| parse_number(text.trim()))
}

fn each(targets: Value) -> Vec<Value> {
    targets.as_array().map_or_else(|| vec![targets], |array| array.to_vec())
}

fn label_of(vm: &Context, label: Option<Value>, target: Value) -> String {
    match label {
        Some(label) => label.as_str().map_or_else(|| vm.describe(label), str::to_owned),
        None => name_of(vm, target),
    }
}

/// Adds a control for a reference, or one for each in an array.
fn add(vm: &mut Context, targets: Value, label: Option<Value>, kind: &Kind) -> Result<Value> {
    let control =
        |target| Control { label: label_of(vm, label, target), target: vm.heap.root(target), kind: kind.clone() };
    let controls = each(targets).into_iter().map(control).collect();
    add_controls(vm, controls)
}

/// Puts the next debug control beside the last, if both are buttons or text.
#[builtin]
fn dbg_same_line(vm: &mut Context) -> Result<Value> {
    add(vm, Value::UNDEFINED, None, &Kind::SameLine)
}

/// Adds text to the current debug section, from a string or a reference.
#[builtin]
fn dbg_text(vm: &mut Context, text: Value) -> Result<Value> {
    add(vm, text, None, &Kind::Text)
}

/// Adds a dividing line with text, which is on the left (0), in the middle (1) or on the right (2).
#[builtin]
fn dbg_text_separator(vm: &mut Context, text: Value, align: Option<f32>) -> Result<Value> {
    add(vm, text, None, &Kind::Separator(align.unwrap_or(0.0).clamp(0.0, 2.0) / 2.0))
}

/// Shows a variable's value in the current debug section.
#[builtin]
fn dbg_watch(vm: &mut Context, reference: Value, label: Option<Value>) -> Result<Value> {
    add(vm, reference, label, &Kind::Watch)
}

/// Adds a checkbox that turns a variable on and off.
#[builtin]
fn dbg_checkbox(vm: &mut Context, reference: Value, label: Option<Value>) -> Result<Value> {
    add(vm, reference, label, &Kind::Checkbox)
}

/// Adds a slider for a number, by default from 0 to 1.
#[builtin]
fn dbg_slider(
    vm: &mut Context,
    reference: Value,
    minimum: Option<f64>,
    maximum: Option<f64>,
    label: Option<Value>,
    step: Option<f64>,
) -> Result<Value> {
    let range = [minimum.unwrap_or(0.0), maximum.unwrap_or(1.0)];
    add(vm, reference, label, &Kind::Slider { range, step: step.unwrap_or(0.0) })
}

/// Adds a slider for a whole number, by default from 0 to 100.
#[builtin]
fn dbg_slider_int(
    vm: &mut Context,
    reference: Value,
    minimum: Option<f64>,
    maximum: Option<f64>,
    label: Option<Value>,
    step: Option<f64>,
) -> Result<Value> {
    let range = [minimum.unwrap_or(0.0), maximum.unwrap_or(100.0)].map(f64::trunc);
    add(vm, reference, label, &Kind::Slider { range, step: step.unwrap_or(1.0).trunc().max(1.0) })
}

/// Adds sliders for the red, green and blue of a colour.
#[builtin(alias = "dbg_color")]
fn dbg_colour(vm: &mut Context, reference: Value, label: Option<Value>) -> Result<Value> {
    add(vm, reference, label, &Kind::Colour)
}

/// Adds a list to choose from: a string such as `"Low,High:10"`, or an array of values and one of their names.
#[builtin]
fn dbg_drop_down(vm: &mut Context, reference: Value, options: Value, names_and_label: &[Value]) -> Result<Value> {
    let names = names_and_label.first().and_then(|names| names.as_array());
    let label = names_and_label.get(usize::from(names.is_some())).copied().filter(|label| !label.is_undefined());
    let mut choices = Vec::new();
    if let Some(list) = options.as_str() {
        let mut next = 0.0;
        for option in list.split(',') {
            let numbered = option.rsplit_once(':').and_then(|(name, number)| Some((name, typed_number(number)?)));
            let (name, number) = numbered.unwrap_or((option, next));
            choices.push((name.to_owned(), vm.heap.root(Value::from(number))));
            next = number + 1.0;
        }
    } else {
        for (index, value) in each(options).into_iter().enumerate() {
            let name = label_of(vm, names.and_then(|names| names.get(index)).or(Some(value)), value);
            choices.push((name, vm.heap.root(value)));
        }
    }
    add(vm, reference, label, &Kind::DropDown(choices.into()))
}

/// Adds a text field that sets a variable to a string (`"s"`), a whole number (`"i"`) or a real (`"r"`).
#[builtin]
fn dbg_text_input(vm: &mut Context, reference: Value, label: Option<Value>, kind: Option<Value>) -> Result<Value> {
    let kind = match kind.as_ref().and_then(Value::as_str) {
        Some("i" | "d") => InputType::Integer,
        Some("f" | "r" | "g") => InputType::Real,
        _ => InputType::String,
    };
    add(vm, reference, label, &Kind::TextInput(kind))
}

/// Adds a button that calls a function, or the function that a reference leads to.
#[builtin]
fn dbg_button(
    vm: &mut Context,
    label: Value,
    function: Value,
    width: Option<f32>,
    height: Option<f32>,
) -> Result<Value> {
    add(vm, function, Some(label), &Kind::Button([width, height]))
}

/// Shows the sprite and the frame that two references lead to.
#[builtin]
fn dbg_sprite(
    vm: &mut Context,
    sprite: Value,
    frame: Value,
    label: Option<Value>,
    width: Option<f32>,
    height: Option<f32>,
) -> Result<Value> {
    let control = |(sprite, frame): (Value, Value)| {
        let picture = Picture {
            sprite: vm.heap.root(sprite),
            frame: vm.heap.root(frame),
            size: [width, height],
            part: [None; 4],
        };
        Control { label: label_of(vm, label, sprite), target: Root::default(), kind: Kind::Sprite(picture) }
    };
    let controls = each(sprite).into_iter().zip(each(frame)).map(control).collect();
    add_controls(vm, controls)
}

/// Adds a button that shows a sprite. A width and a height may follow, and then the left, top, width and height of a part.
#[builtin]
fn dbg_sprite_button(
    vm: &mut Context,
    function: Value,
    sprite: Value,
    frame: Value,
    layout: &[Value],
) -> Result<Value> {
    let given = |at: usize| layout.get(at).and_then(|it| it.as_number()).map(|it| it as f32);
    let (sprite, frame) = (vm.heap.root(sprite), vm.heap.root(frame));
    add(
        vm,
        function,
        None,
        &Kind::SpriteButton(Picture { sprite, frame, size: [0, 1].map(given), part: [2, 3, 4, 5].map(given) }),
    )
}
