//! The command `check`.

use crate::failure::{self, Failure};
use crate::{files, translate};
use clap::{Args, ValueHint};
use std::path::PathBuf;

#[derive(Args)]
pub struct Check {
    /// SPIR-V, or LLVM IR to translate first; `-` is standard input
    #[arg(value_name = "IN", value_hint = ValueHint::FilePath)]
    input: PathBuf,
    /// Fail on a warning too
    #[arg(long)]
    strict: bool,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let verdict = translate::on_file(&self.input, |input| spirv_translate::check(input, &Default::default()))?;
        let caveat = verdict.caveat();
        for warning in verdict.warnings {
            let warning = warning.in_input(files::name(&self.input));
            if self.strict {
                return Err(warning.into());
            }
            failure::warn(warning);
        }
        caveat.into_iter().for_each(failure::note);
        Ok(())
    }
}
