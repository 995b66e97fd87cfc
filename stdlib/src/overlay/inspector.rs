//! The inspector: a window that shows an instance's variables, and takes new values for them.

use gimlet_graphics::Rect;
use gimlet_vm::{Context, Error, Result, Root, Struct, Target, Value};
use gimlet_world::mouse_position;

use super::Overlay;
use super::controls::typed_number;
use super::reference::Place;
use super::widgets::{Ui, WindowKey};

const WIDTH: f32 = 340.0;
/// Of a small window, it leaves some of the game to click on.
const LARGEST_SHARE: f32 = 0.65;
const ALL: f64 = -3.0;
/// Of a long array, or a room's instances.
const MOST_ROWS: usize = 1000;

#[derive(Clone, Default)]
pub struct Inspector {
    /// The instance, and then each array or struct that has been opened inside it.
    opened: Vec<Root>,
}

pub fn draw(ui: &mut Ui<'_>) -> Result<()> {
    let Some(mut inspector) = ui.vm.state.get::<Overlay>().inspector.clone() else { return Ok(()) };
    if inspector.opened.first().and_then(|first| first.as_struct()).is_some_and(|it| !exists(ui.vm, it)) {
        inspector.opened.clear();
    }
    let width = WIDTH.min(ui.size[0] * LARGEST_SHARE).round();
    let area = Rect::sized(ui.size[0] - width, 0.0, width, ui.size[1]);
    ui.window(WindowKey::Inspector, "Inspector", area, true, |ui| inspector.draw_contents(ui))?;
    if ui.is_game_clicked() {
        let [x, y] = mouse_position(ui.vm);
        let id = ui.vm.call_builtin("instance_position", &[x.into(), y.into(), ALL.into()])?;
        if let Some(instance) = ui.vm.holder(id) {
            inspector.opened = vec![ui.vm.heap.root(instance.into())];
        }
    }
    ui.vm.state.get_mut::<Overlay>().inspector = Some(inspector);
    Ok(())
}

impl Inspector {
    fn draw_contents(&mut self, ui: &mut Ui<'_>) -> Result<()> {
        let Some(current) = self.opened.last().map(Root::get) else {
            ui.text("Click an instance, or choose one:", 0.0)?;
            let mut instances = Vec::new();
            ui.vm.host.collect(ui.vm, Target::All, &mut instances);
            return instances.into_iter().take(MOST_ROWS).try_for_each(|instance| self.offer(ui, instance.into()));
        };
        if ui.button("<", [None; 2])? {
            self.opened.pop();
        }
        ui.same_line();
        let title = ui.vm.describe(current);
        ui.text(&title, 0.0)?;
        for (name, place) in variables_of(ui.vm, current) {
            let Some(value) = place.get(ui.vm) else { continue };
            if value.as_array().is_some() || value.as_struct().is_some() {
                ui.text(&name, 0.0)?;
                ui.same_line();
                self.offer(ui, value)?;
                continue;
            }
            let shown = ui.vm.describe(value);
            if let Some(typed) = ui.text_field(&name, &shown)? {
                match read_value(ui.vm, typed.trim()) {
                    Ok(new) => place.set(ui.vm, new),
                    Err(error) => ui.vm.warn(|_| error),
                }
            }
        }
        Ok(())
    }

    /// A button that opens a value.
    fn offer(&mut self, ui: &mut Ui<'_>, value: Value) -> Result<()> {
        let label = ui.vm.describe(value);
        if ui.button(&label, [None; 2])? {
            self.opened.push(ui.vm.heap.root(value));
        }
        Ok(())
    }
}

fn exists(vm: &Context, instance: Struct) -> bool {
    instance.instance_id().and_then(Target::of).and_then(|id| vm.host.first(vm, id)).is_some()
}

/// An instance's own variables come before its built-in ones.
fn variables_of(vm: &mut Context, value: Value) -> Vec<(String, Place)> {
    if let Some(array) = value.as_array() {
        return (0..array.len().min(MOST_ROWS))
            .map(|index| (format!("[{index}]"), Place::Element(array, index)))
            .collect();
    }
    let Some(holder) = value.as_struct() else { return Vec::new() };
    let mut names: Vec<_> = holder.members(&vm.heap).iter().map(|(name, _)| name.as_str().to_owned()).collect();
    names.sort();
    if holder.is_instance() {
        names.extend(vm.builtin_variables(holder).into_iter().map(|(name, _)| name));
    }
    let with_place = |name: String| {
        let place = Place::Member(holder, vm.heap.name(&name));
        (name, place)
    };
    names.into_iter().map(with_place).collect()
}

/// A number, a string in quotes, or the name of a constant or an asset.
fn read_value(vm: &mut Context, text: &str) -> Result<Value> {
    if let Some(quoted) = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        return vm.heap.string(&unescape(quoted)).map(Value::from);
    }
    if let Some(constant) = vm.library().constant(text).cloned() {
        return vm.heap.constant(&constant);
    }
    let problem =
        || Error::new(format!("the inspector takes a number, a constant or text in quotes, but not `{text}`"));
    typed_number(text).map(Value::from).ok_or_else(problem)
}

fn unescape(text: &str) -> String {
    let mut letters = text.chars();
    let next = || match letters.next()? {
        '\\' => letters.next().map(|escaped| match escaped {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            other => other,
        }),
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}
