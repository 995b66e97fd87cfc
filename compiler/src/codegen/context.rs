//! What the functions of one compilation share.

use gimlet_bytecode::{Environment, Function};
use gimlet_diagnostics::Diagnostic;

use super::tables::Tables;
use crate::{Analysis, Options, ReloadInitialiser, ReloadState};

pub(super) struct Context<'a> {
    pub(super) analysis: &'a Analysis,
    pub(super) environment: &'a dyn Environment,
    pub(super) options: &'a Options,
    pub(super) reload_state: &'a mut ReloadState,
    pub(super) diagnostics: &'a mut Vec<Diagnostic>,
    pub(super) tables: Tables,
    pub(super) functions: Vec<Function>,
    pub(super) initialisers: Vec<ReloadInitialiser>,
}
