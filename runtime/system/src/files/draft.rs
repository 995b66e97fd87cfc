//! Files that are open for writing.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::{FileError, GamePath, Problem, SaveFolder};

/// A file's new contents, which stay in memory until it is closed, dropped, or used by its path.
pub struct Draft(Rc<RefCell<Contents>>);

/// What saving a draft does to the file that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    Replace,
    Append,
}

pub(super) struct Contents {
    folder: Rc<SaveFolder>,
    path: GamePath,
    saving: Saving,
    bytes: Vec<u8>,
    is_saved: bool,
}

impl Draft {
    pub(super) fn new(folder: Rc<SaveFolder>, path: GamePath, saving: Saving, bytes: Vec<u8>) -> Self {
        Self(Rc::new(RefCell::new(Contents { folder, path, saving, bytes, is_saved: false })))
    }

    pub(super) fn watch(&self) -> Weak<RefCell<Contents>> {
        Rc::downgrade(&self.0)
    }

    /// Looks at the contents. Under [`Saving::Append`] they are only what has yet to be added.
    pub fn inspect<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        look(&self.0.borrow().bytes)
    }

    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Vec<u8>) -> R) -> R {
        let mut contents = self.0.borrow_mut();
        contents.is_saved = false;
        change(&mut contents.bytes)
    }

    /// Leaves the file as it is.
    pub fn discard(self) {
        self.0.borrow_mut().is_saved = true;
    }

    pub fn close(self) -> Result<(), FileError> {
        let mut contents = self.0.borrow_mut();
        let result = contents.save();
        contents.is_saved = true;
        result.map_err(|problem| FileError { action: "write", path: contents.path.to_string(), problem })
    }
}

impl Contents {
    pub(super) fn settle_within(&mut self, place: &GamePath) {
        if !self.is_saved && self.path.key().starts_with(&place.key()) {
            // Closing tries again, and reports a failure.
            let _ = self.save();
        }
    }

    fn save(&mut self) -> Result<(), Problem> {
        match self.saving {
            _ if self.is_saved => {}
            Saving::Replace => self.folder.write(&self.path, &self.bytes)?,
            Saving::Append => self.folder.append(&self.path, &self.bytes).map(|()| self.bytes.clear())?,
        }
        self.is_saved = true;
        Ok(())
    }
}

impl Drop for Contents {
    fn drop(&mut self) {
        // Only a game that closes its file can learn of a failure.
        let _ = self.save();
    }
}
