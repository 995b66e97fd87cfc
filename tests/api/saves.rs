//! What an engine leaves on disk.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{Receiver, channel};

use gimlet::{Engine, ErrorKind, Limits, Result};

/// An engine that saves in a folder, and its warnings.
fn saving_in(folder: &Path, limits: Limits) -> (Engine, Receiver<String>) {
    let (sender, warnings) = channel();
    let builder = Engine::builder().limits(limits).grant_folder(folder);
    (builder.on_warning(move |warning| _ = sender.send(warning.to_owned())).build(), warnings)
}

#[test]
fn only_a_close_or_a_clean_end_replaces_a_file() {
    let writers = [
        (r#"var file = file_text_open_write("save"); file_text_write_string(file, "new");"#, "file_text_close(file);"),
        (r#"var file = file_bin_open("save", 2); file_bin_write_byte(file, 65);"#, "file_bin_close(file);"),
        (r#"ini_open("save"); ini_write_real("a", "b", 1);"#, "ini_close();"),
    ];
    for (write, close) in writers {
        let endings = [
            (String::new(), true),
            (format!("try {{ throw 1; }} catch (_) {{ {close} }}"), true),
            (format!("file_exists(\"save\"); throw 1; {close}"), false),
            (format!("try {{ throw 1; {close} }} catch (_) {{}} ini_open(\"other\");"), false),
            (format!("while (true) {{}} {close}"), false),
        ];
        for (ending, is_replaced) in endings {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("save"), "old").unwrap();
            let (engine, warnings) = saving_in(folder.path(), Limits::default().steps(Some(1000)));
            let script = format!("{write} {ending}");
            let _ = engine.compile("script", &script).unwrap().run::<()>();
            drop(engine);
            assert_eq!(fs::read(folder.path().join("save")).unwrap() != b"old", is_replaced, "{script}");
            assert_eq!(folder.path().join("save.unsaved").exists(), !is_replaced, "{script}");
            assert_eq!(warnings.try_iter().any(|warning| warning.contains("save.unsaved")), !is_replaced, "{script}");
        }
    }
}

#[test]
fn an_ini_file_that_could_not_be_read_is_not_replaced() -> Result<()> {
    const TOO_LARGE: u64 = (1 << 30) + 1;
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("a.ini")).unwrap().set_len(TOO_LARGE).unwrap();
    let (engine, warnings) = saving_in(folder.path(), Limits::default());
    engine.run("ini_open(\"a.ini\"); ini_write_string(\"a\", \"b\", \"c\"); ini_close();")?;
    assert_eq!(fs::metadata(folder.path().join("a.ini")).unwrap().len(), TOO_LARGE);
    assert_eq!(fs::read_to_string(folder.path().join("a.ini.unsaved")).unwrap(), "[a]\r\nb=\"c\"\r\n");
    assert!(warnings.try_iter().any(|warning| warning.contains("a.ini.unsaved")));
    Ok(())
}

#[test]
fn every_way_to_write_stops_at_the_disk_limit() -> Result<()> {
    assert_eq!(Limits::default(), Limits::default().disk(Some(256 << 20)));
    for write in [
        "buffer_save(buffer, name)",
        "file_text_close(file_text_open_write(name))",
        "file_text_close(file_text_open_append(name))",
        "file_bin_close(file_bin_open(name, 1))",
        "ini_open(name); ini_write_real(\"a\", \"b\", 1); ini_close()",
        "ds_map_secure_save(ds_map_create(), name)",
        "file_copy(\"first\", name)",
        "directory_create(name)",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (engine, _) = saving_in(folder.path(), Limits::default().disk(Some(10 * 4096)));
        let error = engine.run(&format!(
            "var buffer = buffer_create(1, buffer_fixed, 1);
            buffer_save(buffer, \"first\");
            for (var i = 0; i < 20; i++) {{ var name = string(i); try {{ {write}; }} catch (_) {{}} }}"
        ));
        assert_eq!(error.unwrap_err().kind(), ErrorKind::Limit, "{write}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 10, "{write}");
        assert!(engine.eval::<bool>("file_delete(\"first\") && directory_create(\"room\")")?);
    }
    Ok(())
}
