//! Where an instruction or a global stands in the input, for errors.

use super::{GlobalId, GlobalKind, Handle, InstructionId, Location, LocationId, Module, Name};
use crate::error::{Culprit, Error, Place};

/// The id in a SPIR-V input that something was made for.
struct Origin(u32);

impl Culprit for Origin {
    fn number(self) -> Option<u32> {
        Some(self.0)
    }
}

impl Module<'_> {
    /// Puts an error at an instruction, or at what it was translated from.
    #[cold]
    pub(super) fn at_instruction(&self, error: Error, id: InstructionId) -> Error {
        match self.origin(self[id].offset) {
            Some(origin) => error.about(origin),
            None => error.at(|| self.place_of_instruction(id)),
        }
    }

    /// Likewise for a global.
    #[cold]
    pub(super) fn at_global(&self, error: Error, id: GlobalId) -> Error {
        match self.origin(self[id].offset) {
            Some(origin) => error.about(origin),
            None => error.at(|| self.place_of_global(id)),
        }
    }

    fn origin(&self, offset: u32) -> Option<Origin> {
        (self.text.is_none() && offset != 0).then_some(Origin(offset))
    }

    /// Where an instruction is, for an error.
    #[cold]
    pub(crate) fn place_of_instruction(&self, id: InstructionId) -> Place {
        let instruction = &self[id];
        let owner = self.functions().find(|(.., function)| function.instructions.contains(id));
        let owner_name = owner.map(|(_, global, _)| &self[global.name]);
        if let Some(text) = self.text {
            return Place::in_text(text, instruction.offset as usize, usize::MAX).in_function(owner_name);
        }
        let mut place = String::new();
        if let Some((_, global, function)) = owner {
            let position = id.index() - function.instructions.start.index() + 1;
            place = format!("function `{}`, instruction {position}, ", &self[global.name]);
        }
        place += &match instruction.name {
            Name::EMPTY => format!("`{}`", instruction.op.keyword()),
            name => format!("`%{} = {}`", &self[name], instruction.op.keyword()),
        };
        Place::in_binary(place + &self.source_line(instruction.location)).in_function(owner_name)
    }

    /// Where a global is defined or declared, for an error.
    #[cold]
    pub(crate) fn place_of_global(&self, id: GlobalId) -> Place {
        let global = &self[id];
        let name = &self[global.name];
        let place = match (self.text, global.kind) {
            (Some(text), _) => Place::in_text(text, global.offset as usize, 1 + name.len().max(1)),
            (_, GlobalKind::Function(function)) => {
                Place::in_binary(format!("function `{name}`{}", self.source_line(function.location)))
            }
            (_, GlobalKind::Variable(_)) => Place::in_binary(format!("variable `{name}`")),
            (_, GlobalKind::Alias(_)) => Place::in_binary(format!("alias `{name}`")),
        };
        place.in_function(matches!(global.kind, GlobalKind::Function(_)).then_some(name))
    }

    /// Where the data layout is stated, for an error.
    #[cold]
    pub(crate) fn place_of_data_layout(&self) -> Place {
        const START: &[u8] = b"target datalayout";
        let in_text = |text: &[u8]| {
            let offset = text.windows(START.len()).position(|window| window == START)?;
            Some(Place::in_text(text, offset, usize::MAX))
        };
        self.text.and_then(in_text).unwrap_or_else(|| Place::in_binary("the data layout"))
    }

    fn source_line(&self, location: LocationId) -> String {
        let show = |at: &Location| format!(", from {}:{}:{}", &self[at.file.name], at.line, at.column);
        self.location(location).filter(|at| at.line != 0).map(show).unwrap_or_default()
    }
}
