//! A session as a front end drives it.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use gimlet_audio::Audio;
use gimlet_bytecode::{Unit, UnitKind};
use gimlet_diagnostics::{Diagnostic, SourceMap};
use gimlet_formats::{LoadOptions, Loaded, ReloadBase};
use gimlet_graphics::Graphics;
use gimlet_input::InputEvent;
use gimlet_project::{Files, Project};
use gimlet_session::{Backends, ReloadReport, Session, SessionOptions, Status, scripts};
use gimlet_vm::{Output, Vm};
use gimlet_world::World;

#[derive(Clone, Default)]
struct Printed(Rc<RefCell<Vec<String>>>);

impl Output for Printed {
    fn print(&mut self, line: &str) -> io::Result<()> {
        self.0.borrow_mut().push(line.to_owned());
        Ok(())
    }

    fn report(&mut self, diagnostic: &Diagnostic, _: &SourceMap) {
        self.0.borrow_mut().push(diagnostic.message.clone());
    }
}

/// A game with one instance, of an object with this code.
fn files(object: &str) -> Files {
    let room = "size = [64, 64]\n[[layer]]\ninstance = [{ object = \"obj_a\" }]";
    let files = [("objects/obj_a.gml", object), ("rooms/rm_a.toml", room)];
    Files::in_memory(files.map(|(path, text)| (path, text.as_bytes().to_vec())))
}

fn load(object: &str) -> (Session, Printed) {
    let Loaded { project, mut diagnostics } =
        gimlet_formats::load_files(files(object), "game", &LoadOptions::default());
    let printed = Printed::default();
    let backends = Backends::headless(printed.clone());
    (Session::new(Rc::new(project), backends, &SessionOptions::default(), &mut diagnostics).unwrap(), printed)
}

fn link(session: &mut Session) {
    let compiled = session.compile(&mut Vec::new()).unwrap();
    session.link(compiled).unwrap();
}

fn linked(object: &str) -> (Session, Printed) {
    let (mut session, printed) = load(object);
    link(&mut session);
    (session, printed)
}

fn reload(session: &mut Session<impl std::borrow::BorrowMut<Vm>>, object: &str) -> ReloadReport {
    let (project, free_instance_id) = session.reload_base();
    let base = ReloadBase { project, free_instance_id };
    let loaded = gimlet_formats::load_files_again(files(object), "game", &LoadOptions::default(), &base);
    session.reload(&Rc::new(loaded.project), loaded.diagnostics)
}

#[test]
fn a_tick_starts_the_game_and_gives_it_the_input() {
    let (mut session, printed) = linked(
        "#event create\nshow_debug_message(\"made\");\n\
         #event step\nif (keyboard_check_pressed(vk_space)) game_end(3); else show_debug_message(\"step\");",
    );
    assert_eq!(session.tick(&[]).unwrap(), Status::Running);
    assert_eq!(session.tick(&[InputEvent::button("space", true).unwrap()]).unwrap(), Status::Ended(3));
    assert_eq!(session.tick(&[]).unwrap(), Status::Ended(3));
    assert_eq!(session.end().unwrap(), Status::Ended(3));
    assert_eq!(printed.0.take(), ["made", "step"]);
}

#[test]
fn a_game_that_is_not_linked_refuses_to_run_and_can_still_be_linked() {
    let object = "#event step\nshow_debug_message(\"step\");";
    let (mut session, printed) = load(object);
    assert!(session.tick(&[]).is_err() && session.end().is_err());
    session.recover();
    assert!(!reload(&mut session, object).is_applied);
    link(&mut session);
    session.tick(&[]).unwrap();
    assert_eq!(printed.0.take(), ["step"]);
}

#[test]
fn a_start_that_failed_begins_again_after_a_fix() {
    let (mut session, printed) = linked("#event create\nthrow \"broken\";");
    assert!(session.start().is_err());
    session.recover();
    let fixed = "#event create\nshow_debug_message(\"made\");\n#event step\nshow_debug_message(instance_count);";
    assert!(reload(&mut session, fixed).is_applied);
    session.tick(&[]).unwrap();
    assert_eq!(printed.0.take(), ["made", "1"]);
}

#[test]
fn a_reload_keeps_variables_and_one_with_a_mistake_changes_nothing() {
    let counter = |step: &str| format!("#event create\ncount = 0;\n#event step\n{step}; show_debug_message(count);");
    let (mut session, printed) = linked(&counter("count += 1"));
    session.tick(&[]).unwrap();
    let refused = reload(&mut session, &counter("count += )"));
    assert!(!refused.is_applied && !refused.problems.is_empty());
    session.tick(&[]).unwrap();
    assert!(reload(&mut session, &counter("count += 10")).is_applied);
    session.tick(&[]).unwrap();
    assert_eq!(printed.0.take(), ["1", "2", "12"]);
}

#[test]
fn code_that_a_host_compiled_outlasts_a_reload() {
    let mut vm = linked("#event step\nx += 1;").0.into_vm();
    let file = vm.sources.add("console", "throw \"from the host\";");
    let unit = Unit { name: "console".into(), kind: UnitKind::Snippet, span: vm.sources.whole(file) };
    let compiled = scripts::compile(&mut vm, &[unit], &mut Vec::new()).unwrap();
    vm.load(compiled.program).unwrap();

    let mut session = Session::within(&mut vm);
    assert!(reload(&mut session, "#event step\nx += 2;\n#event step_end\ny += 1;").is_applied);
    let error = session.run_function(compiled.units[0]).unwrap_err().to_diagnostic(session.sources());
    assert_eq!(session.sources().location(error.span.unwrap()).path, "console");
}

#[test]
fn a_vm_for_scripts_has_no_graphics_audio_or_world() {
    let backends = Backends::headless(Printed::default());
    let vm = scripts::new_vm(Rc::new(Project::new("script")), backends, &SessionOptions::default());
    assert!(vm.state.try_get::<Graphics>().is_none());
    assert!(vm.state.try_get::<Audio>().is_none());
    assert!(vm.state.try_get::<World>().is_none());
}
