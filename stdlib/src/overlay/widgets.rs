//! An immediate-mode interface for the overlay: each widget draws itself, and says at once what the user did to it.
//!
//! All lengths are in the window's pixels, so that text is readable whatever the size of the game's GUI.

use std::collections::{HashMap, HashSet};

use gimlet_graphics::{Colour, Graphics, Placement, Rect, TextStyle, Wrap};
use gimlet_input::{Edge, Input, Key, MouseButton, Wheel};
use gimlet_vm::{Result, Value, Vm};
use gimlet_world::drawn;

use super::Overlay;
use super::views::ItemId;

const PAPER: Colour = Colour([20, 22, 28, 235]);
const TITLE: Colour = Colour([41, 74, 122, 255]);
const FIELD: Colour = Colour([48, 54, 68, 255]);
const ACCENT: Colour = Colour([66, 130, 210, 255]);
const GAP: f32 = 4.0;
/// The share of a row that its label takes.
const LABEL_SHARE: f32 = 0.45;
const ENTER: Key = Key(13);
const ESCAPE: Key = Key(27);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum WindowKey {
    #[default]
    Log,
    Inspector,
    View(ItemId),
}

/// A widget, by its window and its position among that window's widgets.
type WidgetId = (WindowKey, usize);

/// What lasts from frame to frame.
#[derive(Default)]
pub struct Interaction {
    pub is_mouse_over: bool,
    /// The topmost window under the mouse in the last frame.
    hovered: Option<WindowKey>,
    last_mouse: [f32; 2],
    /// The widget on which the mouse button went down.
    held: Option<WidgetId>,
    open_list: Option<WidgetId>,
    /// The field that has borrowed `keyboard_string`, and what the game had in that.
    typing: Option<(WidgetId, String)>,
    windows: HashMap<WindowKey, WindowState>,
    toggled_sections: HashSet<ItemId>,
}

#[derive(Clone, Copy, Default)]
struct WindowState {
    moved: [f32; 2],
    scroll: f32,
    is_toggled: bool,
}

pub struct Ui<'a> {
    pub vm: &'a mut Vm,
    pub size: [f32; 2],
    state: Interaction,
    /// The window's pixels to each unit of the GUI.
    scale: [f32; 2],
    letter: [f32; 2],
    mouse: [f32; 2],
    is_pressed: bool,
    hovered: Option<WindowKey>,
    has_drawn_typing: bool,
    /// The last widget, the part of its window that widgets show in, and where it was put.
    widget: WidgetId,
    page: Rect,
    last: Rect,
    is_same_line: bool,
}

impl Interaction {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    /// Whether a closed overlay has nothing left to undo.
    pub fn is_idle(&self) -> bool {
        !self.is_mouse_over && !self.is_typing()
    }
}

impl Ui<'_> {
    pub fn run(vm: &mut Vm, draw: impl FnOnce(&mut Ui<'_>) -> Result<()>) -> Result<()> {
        let graphics = vm.state.get_mut::<Graphics>();
        let (gui, letter) = (graphics.gui(), drawn(graphics.lay_out("M", None, Wrap::default()))?);
        let (scale, letter) = (gui.scale, [letter.width(), letter.height()]);
        let mut on_gui = |name: &str| vm.call_builtin(name, &[Value::ZERO])?.to_real().map(|it| it as f32 + 0.5);
        let mouse = [on_gui("device_mouse_x_to_gui")? * scale[0], on_gui("device_mouse_y_to_gui")? * scale[1]];
        let mut ui = Ui {
            size: [gui.size[0] * scale[0], gui.size[1] * scale[1]],
            state: std::mem::take(&mut vm.state.get_mut::<Overlay>().interaction),
            is_pressed: vm.state.get::<Input>().mouse.is(Edge::Pressed, MouseButton::Left),
            vm,
            scale,
            letter,
            mouse,
            hovered: None,
            has_drawn_typing: false,
            widget: WidgetId::default(),
            page: Rect::sized(0.0, 0.0, 0.0, 0.0),
            last: Rect::sized(0.0, 0.0, 0.0, 0.0),
            is_same_line: false,
        };
        let outcome = draw(&mut ui);
        ui.finish();
        outcome
    }

    /// Whether the user has just clicked on the game, and not on a window.
    pub fn is_game_clicked(&self) -> bool {
        self.is_pressed && self.hovered.is_none()
    }

    /// A window that its title drags, and that the sign on its title opens and closes. The wheel scrolls it.
    pub fn window(
        &mut self,
        key: WindowKey,
        title: &str,
        area: Rect,
        starts_open: bool,
        contents: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (mut state, row) = (self.state.windows.get(&key).copied().unwrap_or_default(), self.row_height());
        let left = (area.left + state.moved[0]).min(self.size[0] - 2.0 * row).max(0.0);
        let top = (area.top + state.moved[1]).min(self.size[1] - row).max(0.0);
        let is_open = starts_open != state.is_toggled;
        let height = if is_open { area.height().min(self.size[1] - top).max(row) } else { row };
        let whole = Rect::sized(left, top, area.width().min(self.size[0] - left), height);
        let bar = Rect { bottom: top + row, ..whole };
        if contains(whole, self.mouse) {
            self.hovered = Some(key);
        }
        (self.widget, self.page) = ((key, 0), whole);
        self.fill(whole, PAPER);
        self.fill(bar, TITLE);
        self.write(bar, &format!("{} {title}", if is_open { '-' } else { '+' }), 0.0)?;
        state.is_toggled ^= self.is_clicked(Rect { right: left + row, ..bar });
        if self.is_held(Rect { left: left + row, ..bar }) && !self.is_pressed {
            state.moved = [left - area.left, top - area.top];
            state.moved = [0, 1].map(|axis| state.moved[axis] + self.mouse[axis] - self.state.last_mouse[axis]);
        }
        if is_open {
            self.page = Rect { left: left + GAP, top: bar.bottom, right: whole.right - GAP, bottom: whole.bottom };
            (self.last, self.is_same_line) = (Rect::sized(left, bar.bottom - state.scroll, 0.0, 0.0), false);
            contents(self)?;
            let mouse = &self.vm.state.get::<Input>().mouse;
            let turned = f32::from(mouse.wheel_turned(Wheel::Down)) - f32::from(mouse.wheel_turned(Wheel::Up));
            let turned = if self.hovered == Some(key) { turned } else { 0.0 };
            let hidden = self.last.bottom + GAP + state.scroll - whole.bottom;
            // The log follows its newest line.
            let wanted = if key == WindowKey::Log { hidden } else { state.scroll + 3.0 * turned * (row + GAP) };
            state.scroll = wanted.min(hidden).max(0.0);
        }
        self.state.windows.insert(key, state);
        Ok(())
    }

    /// Says whether its section is open.
    pub fn heading(&mut self, section: ItemId, name: &str, starts_open: bool) -> Result<bool> {
        let is_open = starts_open != self.state.toggled_sections.contains(&section);
        let area = self.place(self.page.width(), self.row_height());
        self.fill(area, TITLE);
        self.write(area, &format!("{} {name}", if is_open { '-' } else { '+' }), 0.0)?;
        if self.is_clicked(area) && !self.state.toggled_sections.remove(&section) {
            self.state.toggled_sections.insert(section);
        }
        Ok(is_open)
    }

    pub fn same_line(&mut self) {
        self.is_same_line = true;
    }

    /// `alignment` is from 0, for the left, to 1.
    pub fn text(&mut self, text: &str, alignment: f32) -> Result<()> {
        text.lines().try_for_each(|line| {
            let width = if alignment > 0.0 { self.page.width() } else { self.width_of(line) };
            let area = self.place(width, self.row_height());
            self.write(area, line, alignment)
        })
    }

    pub fn separator(&mut self, text: &str, alignment: f32) -> Result<()> {
        self.text(text, alignment)?;
        let line = self.place(self.page.width(), 1.0);
        self.fill(line, ACCENT);
        Ok(())
    }

    pub fn watch(&mut self, label: &str, text: &str) -> Result<()> {
        let area = self.labelled(label)?;
        self.write(area, text, 0.0)
    }

    pub fn swatch(&mut self, label: &str, colour: Colour) -> Result<()> {
        let area = self.labelled(label)?;
        self.fill(area, colour);
        Ok(())
    }

    pub fn button(&mut self, label: &str, [width, height]: [Option<f32>; 2]) -> Result<bool> {
        let area = self.place(width.unwrap_or(self.width_of(label)), height.unwrap_or(self.row_height()));
        self.fill(area, FIELD);
        self.write(area, label, 0.5)?;
        Ok(self.is_clicked(area))
    }

    pub fn checkbox(&mut self, label: &str, is_on: bool) -> Result<Option<bool>> {
        let area = self.labelled(label)?;
        let area = Rect { right: area.left + area.height(), ..area };
        self.fill(area, if is_on { ACCENT } else { FIELD });
        self.write(area, if is_on { "x" } else { "" }, 0.5)?;
        Ok(self.is_clicked(area).then_some(!is_on))
    }

    /// A step of zero is none.
    pub fn slider(&mut self, label: &str, value: f64, [low, high]: [f64; 2], step: f64) -> Result<Option<f64>> {
        let area = self.labelled(label)?;
        let share = if high == low { 0.0 } else { ((value - low) / (high - low)).clamp(0.0, 1.0) as f32 };
        self.fill(area, FIELD);
        self.fill(Rect { right: area.left + share * area.width(), ..area }, ACCENT);
        self.write(area, &((value * 1000.0).round() / 1000.0).to_string(), 0.5)?;
        let along = f64::from(((self.mouse[0] - area.left) / area.width()).clamp(0.0, 1.0)) * (high - low);
        let along = if step > 0.0 { (along / step).round() * step } else { along };
        Ok(self.is_held(area).then_some((low + along).min(low.max(high)).max(low.min(high))))
    }

    /// Gives the index of an option that has just been chosen.
    pub fn drop_down(&mut self, label: &str, options: &[&str], current: Option<usize>) -> Result<Option<usize>> {
        let area = self.labelled(label)?;
        self.fill(area, FIELD);
        self.write(area, current.map_or("", |index| options[index]), 0.0)?;
        self.write(area, "v", 1.0)?;
        let (is_clicked, id) = (self.is_clicked(area), self.widget);
        let (is_open, mut chosen) = (self.state.open_list == Some(id), None);
        for (index, option) in options.iter().enumerate().filter(|_| is_open) {
            let area = self.labelled("")?;
            self.fill(area, if current == Some(index) { ACCENT } else { FIELD });
            self.write(area, option, 0.0)?;
            chosen = chosen.or(self.is_clicked(area).then_some(index));
        }
        if is_clicked || chosen.is_some() {
            self.state.open_list = (!is_open).then_some(id);
        }
        self.widget = id;
        Ok(chosen)
    }

    /// Gives what was typed, once Enter is pressed or the user clicks elsewhere. Escape drops it.
    pub fn text_field(&mut self, label: &str, text: &str) -> Result<Option<String>> {
        let area = self.labelled(label)?;
        let (is_clicked, id) = (self.is_clicked(area), self.widget);
        if is_clicked && !self.state.is_typing() {
            let games = std::mem::replace(&mut self.vm.state.get_mut::<Input>().keyboard.typed, text.to_owned());
            self.state.typing = Some((id, games));
        }
        if self.state.typing.as_ref().is_none_or(|(field, _)| *field != id) {
            self.fill(area, FIELD);
            return self.write(area, text, 0.0).map(|()| None);
        }
        let keyboard = &self.vm.state.get::<Input>().keyboard;
        let (typed, is_dropped) = (keyboard.typed.clone(), keyboard.is(Edge::Pressed, ESCAPE));
        let is_entered = keyboard.is(Edge::Pressed, ENTER) || self.is_pressed && !is_clicked;
        self.has_drawn_typing = !is_entered && !is_dropped;
        let hidden = (typed.chars().count() + 1).saturating_sub(self.letters_in(area));
        self.fill(area, TITLE);
        self.write(area, &typed.chars().skip(hidden).chain(['_']).collect::<String>(), 0.0)?;
        Ok((is_entered && typed != text).then_some(typed))
    }

    /// Draws a part of a sprite, given as its left, top, width and height. Says whether it was clicked.
    pub fn picture(&mut self, sprite: Value, frame: Value, part: [f32; 4], [width, height]: [f32; 2]) -> Result<bool> {
        let area = self.place(width, height);
        if self.shows(area) && frame.as_number().is_some() {
            let on_gui = self.on_gui(area);
            let placement = [on_gui.left, on_gui.top, on_gui.width() / part[2], on_gui.height() / part[3]];
            let numbers =
                part.into_iter().chain(placement).map(Value::from).chain([0xFF_FFFF_u32.into(), 1_u32.into()]);
            let arguments: Vec<Value> = [sprite, frame].into_iter().chain(numbers).collect();
            self.vm.call_builtin("draw_sprite_part_ext", &arguments)?;
        }
        Ok(self.is_clicked(area))
    }

    fn finish(mut self) {
        let input = self.vm.state.get_mut::<Input>();
        if !self.has_drawn_typing
            && let Some((_, games)) = self.state.typing.take()
        {
            input.keyboard.typed = games;
        }
        self.state.held = self.state.held.filter(|_| input.mouse.is(Edge::Held, MouseButton::Left));
        (self.state.hovered, self.state.is_mouse_over) = (self.hovered, self.hovered.is_some());
        self.state.last_mouse = self.mouse;
        self.vm.state.get_mut::<Overlay>().interaction = self.state;
    }

    fn row_height(&self) -> f32 {
        self.letter[1] + 2.0
    }

    /// The built-in font's letters are all one width.
    fn width_of(&self, text: &str) -> f32 {
        text.chars().count() as f32 * self.letter[0] + 2.0 * GAP + 1.0
    }

    fn letters_in(&self, area: Rect) -> usize {
        ((area.width() - 2.0 * GAP) / self.letter[0]).max(1.0) as usize
    }

    /// Takes room for the next widget.
    fn place(&mut self, width: f32, height: f32) -> Rect {
        let (page, last) = (self.page, self.last);
        let is_beside = std::mem::take(&mut self.is_same_line) && last.right + GAP + width <= page.right;
        let (left, top) = if is_beside { (last.right + GAP, last.top) } else { (page.left, last.bottom + GAP) };
        let area = Rect::sized(left, top, width.min(page.right - left), height);
        self.last = Rect { bottom: area.bottom.max(last.bottom), ..area };
        area
    }

    /// Takes a row, writes its label, and gives the rest of it.
    fn labelled(&mut self, label: &str) -> Result<Rect> {
        let row = self.place(self.page.width(), self.row_height());
        let middle = (row.left + row.width() * LABEL_SHARE).round();
        self.write(Rect { right: middle, ..row }, label, 0.0)?;
        Ok(Rect { left: middle, ..row })
    }

    fn shows(&self, area: Rect) -> bool {
        area.top >= self.page.top && area.bottom <= self.page.bottom
    }

    /// Counts a widget, and says whether the mouse button has just gone down on it.
    fn is_clicked(&mut self, area: Rect) -> bool {
        self.widget.1 += 1;
        let is_topmost = self.state.hovered.is_none_or(|window| window == self.widget.0);
        self.is_pressed && is_topmost && self.shows(area) && contains(area, self.mouse)
    }

    fn is_held(&mut self, area: Rect) -> bool {
        if self.is_clicked(area) {
            self.state.held = Some(self.widget);
        }
        self.state.held == Some(self.widget)
    }

    fn on_gui(&self, area: Rect) -> Rect {
        let [across, down] = self.scale;
        Rect { left: area.left / across, top: area.top / down, right: area.right / across, bottom: area.bottom / down }
    }

    fn fill(&mut self, area: Rect, colour: Colour) {
        let (is_shown, on_gui) = (self.shows(area), self.on_gui(area));
        if is_shown && let Some(mut shapes) = self.vm.state.get_mut::<Graphics>().shapes() {
            shapes.fill(on_gui, colour.into());
        }
    }

    /// Writes as much of a line as fits.
    fn write(&mut self, area: Rect, text: &str, alignment: f32) -> Result<()> {
        if !self.shows(area) {
            return Ok(());
        }
        let text: String = text.chars().take_while(|&letter| letter != '\n').take(self.letters_in(area)).collect();
        let x = (area.left + GAP + (area.width() - self.width_of(&text)) * alignment).round();
        let y = (area.top + (area.height() - self.letter[1]) / 2.0).round();
        let [xscale, yscale] = self.scale.map(f32::recip);
        let at = Placement { x: x * xscale, y: y * yscale, xscale, yscale, angle: 0.0 };
        let graphics = self.vm.state.get_mut::<Graphics>();
        drawn(graphics.draw_text(&text, TextStyle::default(), Wrap::default(), at, Colour::WHITE.into()))
    }
}

fn contains(area: Rect, [x, y]: [f32; 2]) -> bool {
    (area.left..area.right).contains(&x) && (area.top..area.bottom).contains(&y)
}
