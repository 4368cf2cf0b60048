//! The target of the IR: its triple, its data layout, and its numbers for SPIR's address spaces.

use crate::calls::types::space;
use crate::error::{Error, ErrorKind, Result};
use crate::llvm::LayoutRules;
use crate::options::Options;

/// SPIR's address spaces are the numbers below this.
const SPACES: usize = 10;

/// What the data layouts of the two SPIR targets share.
const SPIR_LAYOUT: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";

/// What clang 22 gives for `amdgcn`, without the address spaces of the stack and of globals.
const AMD_LAYOUT: &str = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-\
    p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-\
    v1024:1024-v2048:2048-n32:64-S32";
const AMD_NON_INTEGRAL: &str = "-ni:7:8:9";

/// AMD's address space for each of SPIR's. Generic memory and code are in its flat one, 0.
const AMD_SPACES: [u32; SPACES] = [5, 1, 4, 3, 0, 1, 1, 7, 8, 0];

pub(crate) struct Machine {
    pub(crate) triple: String,
    pub(crate) data_layout: String,
    /// The address space of functions.
    pub(crate) code_space: u32,
    spaces: [u32; SPACES],
}

impl Machine {
    /// The target that the options ask for, for a module whose addresses have 32 bits if it `is_narrow`, and else 64.
    pub(super) fn new(options: &Options, is_narrow: bool) -> Result<Self> {
        let usual = if is_narrow { "spir-unknown-unknown" } else { "spir64-unknown-unknown" };
        let triple = options.triple.as_deref().unwrap_or(usual);
        let is_amd = triple.starts_with("amdgcn");
        if !is_amd && !triple.starts_with("spir") {
            return Err(bad_option(format!("the data layout of the target `{triple}` is not known"))
                .with_help("choose a SPIR or SPIR-V target, or `amdgcn-amd-amdhsa`"));
        }
        let is_wide =
            is_amd || triple.starts_with("spir64") || triple.starts_with("spirv") && !triple.starts_with("spirv32");
        if is_wide == is_narrow {
            return Err(Error::unsupported(format!("the module's addresses are not as wide as those of `{triple}`"))
                .with_help(format!("choose a target like `{usual}`")));
        }
        let has_own_spaces = is_amd && options.address_spaces.is_empty();
        let mut spaces = if has_own_spaces { AMD_SPACES } else { std::array::from_fn(|space| space as u32) };
        for (&from, &to) in &options.address_spaces {
            let unknown = || bad_option(format!("SPIR has no address space {from}")).with_help("choose from 0 to 9");
            *spaces.get_mut(from as usize).ok_or_else(unknown)? = to;
        }
        let stack = spaces[space::PRIVATE as usize];
        let code_space = options.function_address_space.unwrap_or(if has_own_spaces { 0 } else { stack });
        if let Some(space) = spaces.iter().chain([&code_space]).find(|&&space| space > LayoutRules::LARGEST) {
            return Err(bad_option(format!("LLVM has no address space {space}"))
                .with_help(format!("choose one up to {}", LayoutRules::LARGEST)));
        }
        let entry = |letter, space| if space == 0 { String::new() } else { format!("-{letter}{space}") };
        let places = entry('A', stack) + &entry('G', spaces[space::GLOBAL as usize]);
        let code = entry('P', code_space);
        let data_layout = match is_amd {
            true => format!("{AMD_LAYOUT}{places}{AMD_NON_INTEGRAL}{code}"),
            false => format!("e-{}{SPIR_LAYOUT}{places}{code}", if is_narrow { "p:32:32-" } else { "" }),
        };
        Ok(Machine { triple: triple.into(), data_layout, code_space, spaces })
    }

    /// The target's number for an address space of SPIR.
    pub(crate) fn space(&self, spir: u32) -> u32 {
        self.spaces.get(spir as usize).copied().unwrap_or(spir)
    }
}

fn bad_option(message: String) -> Error {
    Error::new(ErrorKind::Options, message)
}
