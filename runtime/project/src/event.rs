//! The events of an object, with GameMaker's numbers and the names of `#event` sections.

use std::sync::LazyLock;

use crate::{ObjectId, keys};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Event {
    Create,
    Destroy,
    CleanUp,
    /// 0 to 11.
    Alarm(u8),
    BeginStep,
    Step,
    EndStep,
    Collision(ObjectId),
    /// A key is held. In the three key events, code 0 is no key and 1 is any key.
    Keyboard(u8),
    KeyPress(u8),
    KeyRelease(u8),
    /// A button is used over the instance.
    Mouse(MouseButton, ButtonAction),
    /// A button is used anywhere.
    GlobalMouse(MouseButton, ButtonAction),
    MouseNoButton,
    MouseEnter,
    MouseLeave,
    MouseWheelUp,
    MouseWheelDown,
    OutsideRoom,
    IntersectBoundary,
    /// 0 to 7.
    OutsideView(u8),
    /// 0 to 7.
    IntersectViewBoundary(u8),
    GameStart,
    GameEnd,
    RoomStart,
    RoomEnd,
    AnimationEnd,
    AnimationUpdate,
    AnimationEvent,
    PathEnded,
    /// `lives` has fallen to 0.
    NoMoreLives,
    /// `health` has fallen to 0.
    NoMoreHealth,
    /// 0 to 15.
    User(u8),
    BroadcastMessage,
    Async(AsyncEvent),
    PreDraw,
    DrawBegin,
    Draw,
    DrawEnd,
    PostDraw,
    DrawGuiBegin,
    DrawGui,
    DrawGuiEnd,
    WindowResize,
    /// By GameMaker's number: 0 to 12 on the instance, 64 to 76 anywhere.
    Gesture(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum MouseButton {
    Left,
    Right,
    Middle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum ButtonAction {
    Held,
    Pressed,
    Released,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AsyncEvent {
    ImageLoaded,
    Http,
    Dialog,
    InAppPurchase,
    Cloud,
    Networking,
    Steam,
    Social,
    PushNotification,
    SaveLoad,
    AudioRecording,
    AudioPlayback,
    System,
    AudioPlaybackEnded,
}

// The values of `event_type`.
const CREATE: u32 = 0;
const DESTROY: u32 = 1;
const ALARM: u32 = 2;
const STEP: u32 = 3;
const COLLISION: u32 = 4;
const KEYBOARD: u32 = 5;
const MOUSE: u32 = 6;
const OTHER: u32 = 7;
const DRAW: u32 = 8;
const KEY_PRESS: u32 = 9;
const KEY_RELEASE: u32 = 10;
const CLEAN_UP: u32 = 12;
const GESTURE: u32 = 13;

/// The events that stand alone. Each has its type and number, and its section's name followed by other names for it.
const SINGLE_EVENTS: &[(Event, u32, u32, &str)] = &[
    (Event::Create, CREATE, 0, "create"),
    (Event::Destroy, DESTROY, 0, "destroy"),
    (Event::CleanUp, CLEAN_UP, 0, "cleanup"),
    (Event::Step, STEP, 0, "step step_normal"),
    (Event::BeginStep, STEP, 1, "step_begin begin_step"),
    (Event::EndStep, STEP, 2, "step_end end_step"),
    (Event::MouseNoButton, MOUSE, 3, "mouse_no_button no_button no_mouse_input"),
    (Event::MouseEnter, MOUSE, 10, "mouse_enter"),
    (Event::MouseLeave, MOUSE, 11, "mouse_leave"),
    (Event::MouseWheelUp, MOUSE, 60, "mouse_wheel_up wheel_up"),
    (Event::MouseWheelDown, MOUSE, 61, "mouse_wheel_down wheel_down"),
    (Event::OutsideRoom, OTHER, 0, "other_outside outside outside_room"),
    (Event::IntersectBoundary, OTHER, 1, "other_boundary boundary intersect_boundary"),
    (Event::GameStart, OTHER, 2, "other_game_start game_start"),
    (Event::GameEnd, OTHER, 3, "other_game_end game_end"),
    (Event::RoomStart, OTHER, 4, "other_room_start room_start"),
    (Event::RoomEnd, OTHER, 5, "other_room_end room_end"),
    (Event::AnimationEnd, OTHER, 7, "other_animation_end animation_end"),
    (Event::PathEnded, OTHER, 8, "other_end_of_path end_of_path path_ended path_end"),
    (Event::NoMoreLives, OTHER, 6, "other_no_more_lives no_more_lives"),
    (Event::NoMoreHealth, OTHER, 9, "other_no_more_health no_more_health"),
    (Event::AnimationUpdate, OTHER, 58, "other_animation_update animation_update"),
    (Event::AnimationEvent, OTHER, 59, "other_animation_event animation_event"),
    (Event::BroadcastMessage, OTHER, 76, "other_broadcast_message broadcast_message"),
    (Event::Async(AsyncEvent::ImageLoaded), OTHER, 60, "async_image async_image_loaded"),
    (Event::Async(AsyncEvent::Http), OTHER, 62, "async_http"),
    (Event::Async(AsyncEvent::Dialog), OTHER, 63, "async_dialog"),
    (Event::Async(AsyncEvent::InAppPurchase), OTHER, 66, "async_iap"),
    (Event::Async(AsyncEvent::Cloud), OTHER, 67, "async_cloud"),
    (Event::Async(AsyncEvent::Networking), OTHER, 68, "async_network async_networking"),
    (Event::Async(AsyncEvent::Steam), OTHER, 69, "async_steam"),
    (Event::Async(AsyncEvent::Social), OTHER, 70, "async_social"),
    (Event::Async(AsyncEvent::PushNotification), OTHER, 71, "async_push_notification"),
    (Event::Async(AsyncEvent::SaveLoad), OTHER, 72, "async_save_load"),
    (Event::Async(AsyncEvent::AudioRecording), OTHER, 73, "async_audio_recording"),
    (Event::Async(AsyncEvent::AudioPlayback), OTHER, 74, "async_audio_playback"),
    (Event::Async(AsyncEvent::System), OTHER, 75, "async_system"),
    (Event::Async(AsyncEvent::AudioPlaybackEnded), OTHER, 80, "async_audio_playback_ended"),
    (Event::Draw, DRAW, 0, "draw draw_normal"),
    (Event::DrawGui, DRAW, 64, "draw_gui gui"),
    (Event::WindowResize, DRAW, 65, "draw_resize window_resize"),
    (Event::DrawBegin, DRAW, 72, "draw_begin begin_draw"),
    (Event::DrawEnd, DRAW, 73, "draw_end end_draw"),
    (Event::DrawGuiBegin, DRAW, 74, "draw_gui_begin gui_begin"),
    (Event::DrawGuiEnd, DRAW, 75, "draw_gui_end gui_end"),
    (Event::PreDraw, DRAW, 76, "draw_pre pre_draw"),
    (Event::PostDraw, DRAW, 77, "draw_post post_draw"),
];

const GESTURES: &str = "tap double_tap drag_start dragging drag_end flick pinch_start pinch_in pinch_out pinch_end \
                        rotate_start rotating rotate_end";

/// An event that takes no key and no object.
struct Row {
    event: Event,
    numbers: (u32, u32),
    /// Separated by spaces; the section's own name is first.
    names: String,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let single = SINGLE_EVENTS.iter();
    let mut rows: Vec<_> = single
        .map(|&(event, kind, number, names)| Row { event, numbers: (kind, number), names: names.into() })
        .collect();
    let mut add = |event, kind, number: u8, names| rows.push(Row { event, numbers: (kind, number.into()), names });
    for n in 0..12 {
        add(Event::Alarm(n), ALARM, n, format!("alarm{n}"));
    }
    for n in 0..16 {
        add(Event::User(n), OTHER, 10 + n, format!("other_user{n} user{n} user_event{n}"));
    }
    for n in 0..8 {
        add(Event::OutsideView(n), OTHER, 40 + n, format!("other_outside_view{n} outside_view{n}"));
        add(Event::IntersectViewBoundary(n), OTHER, 50 + n, format!("other_boundary_view{n} boundary_view{n}"));
    }
    for (button, side) in [(MouseButton::Left, "left"), (MouseButton::Right, "right"), (MouseButton::Middle, "middle")]
    {
        for (action, [verb, other_verb], local, global) in [
            (ButtonAction::Held, ["button", "down"], 0, 50),
            (ButtonAction::Pressed, ["press", "pressed"], 4, 53),
            (ButtonAction::Released, ["release", "released"], 7, 56),
        ] {
            let names = |on| format!("mouse_{on}_{verb} mouse_{on}_{other_verb} {on}_{verb} {on}_{other_verb}");
            add(Event::Mouse(button, action), MOUSE, local + button as u8, names(side.to_owned()));
            add(Event::GlobalMouse(button, action), MOUSE, global + button as u8, names(format!("global_{side}")));
        }
    }
    for (n, name) in (0..).zip(GESTURES.split(' ')) {
        add(Event::Gesture(n), GESTURE, n, format!("gesture_{name}"));
        add(Event::Gesture(64 + n), GESTURE, 64 + n, format!("gesture_global_{name} global_gesture_{name}"));
    }
    rows
});

impl Event {
    /// The event with this `event_type` and `event_number`. A collision's number is an object, which is not checked.
    pub fn from_numbers(event_type: u32, number: u32) -> Option<Self> {
        let key = u8::try_from(number).ok();
        match event_type {
            COLLISION => Some(Self::Collision(ObjectId(number))),
            KEYBOARD => key.map(Self::Keyboard),
            KEY_PRESS => key.map(Self::KeyPress),
            KEY_RELEASE => key.map(Self::KeyRelease),
            _ => ROWS.iter().find(|row| row.numbers == (event_type, number)).map(|row| row.event),
        }
    }

    /// Its `event_type` and `event_number`.
    pub fn numbers(self) -> (u32, u32) {
        match self {
            Self::Collision(object) => (COLLISION, object.0),
            Self::Keyboard(key) => (KEYBOARD, key.into()),
            Self::KeyPress(key) => (KEY_PRESS, key.into()),
            Self::KeyRelease(key) => (KEY_RELEASE, key.into()),
            _ => self.row().map_or((OTHER, u32::MAX), |row| row.numbers),
        }
    }

    /// The event that takes no key and no object and has this name. Letter case and underscores are free.
    pub fn from_name(name: &str) -> Option<Self> {
        let letters = |name: &str| name.replace('_', "").to_ascii_lowercase();
        let wanted = letters(name);
        ROWS.iter().find(|row| row.names.split(' ').any(|known| letters(known) == wanted)).map(|row| row.event)
    }

    /// Every name that [`Event::from_name`] takes.
    pub fn known_names() -> impl Iterator<Item = &'static str> {
        ROWS.iter().flat_map(|row| row.names.split(' '))
    }

    /// The name of its `#event` section, which messages use too: `step_end`, `keypress:vk_up`, `collision:obj_wall`.
    pub fn name<'a>(self, object_name: impl FnOnce(ObjectId) -> &'a str) -> String {
        let key_name = |key| keys::name(key).unwrap_or_else(|| format!("{key:03}"));
        match self {
            Self::Collision(object) => format!("collision:{}", object_name(object)),
            Self::Keyboard(key) => format!("keyboard:{}", key_name(key)),
            Self::KeyPress(key) => format!("keypress:{}", key_name(key)),
            Self::KeyRelease(key) => format!("keyrelease:{}", key_name(key)),
            _ => self.row().and_then(|row| row.names.split(' ').next()).map_or_else(|| format!("{self:?}"), Into::into),
        }
    }

    /// Nothing only for a number out of range, such as `Alarm(12)`.
    fn row(self) -> Option<&'static Row> {
        ROWS.iter().find(|row| row.event == self)
    }
}
