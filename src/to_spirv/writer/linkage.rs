//! The names by which functions and variables are linked.

use foldhash::HashMap;

use super::Writer;
use crate::error::{Error, Result};
use crate::llvm::{self, Linkage};
use crate::spirv::{Decoration, Id, LinkageType};
use crate::to_spirv::analysis::attributes::is_declared;
use crate::to_spirv::analysis::target::{LINK_ONCE, WEAK_LINKAGE};

/// Makes a function or variable visible to the linker, unless it is local.
pub(crate) fn link(writer: &mut Writer, target: Id, global: &llvm::Global, is_import: bool) -> Result<()> {
    let name = &writer.ir[global.name];
    let linkage = match global.linkage {
        _ if is_declared(writer.ir, global.attachments, Decoration::LinkageAttributes) => return Ok(()),
        _ if is_import => LinkageType::Import,
        // A function that is also defined elsewhere may as well be used from here.
        Linkage::Internal | Linkage::Private | Linkage::AvailableExternally => return Ok(()),
        _ if name.is_empty() => return Ok(()),
        Linkage::LinkOnceOdr if writer.target.wants(LINK_ONCE) => LinkageType::LinkOnceODR,
        Linkage::Weak | Linkage::WeakOdr | Linkage::LinkOnce | Linkage::LinkOnceOdr | Linkage::Common
            if writer.target.options.extensions.names(WEAK_LINKAGE) =>
        {
            LinkageType::WeakAMD
        }
        _ => LinkageType::Export,
    };
    writer.out.set_linkage(target, symbol_bytes(name)?, linkage);
    Ok(())
}

/// A name by which something is linked or launched. A leading `\01` only tells LLVM not to decorate it.
pub(crate) fn symbol_bytes(name: &str) -> Result<&[u8]> {
    if name.contains('\0') {
        return Err(Error::unsupported("a SPIR-V name cannot hold a zero byte").with_help("rename the symbol"));
    }
    Ok(name.strip_prefix('\u{1}').unwrap_or(name).as_bytes())
}

/// Refuses two globals that differ only by a leading `\01`, since a linker would see one name.
pub(crate) fn check_names(ir: &llvm::Module) -> Result<()> {
    let linked = || ir.globals_in_order().filter(|(_, global)| !global.linkage.is_local());
    let marked = linked().filter_map(|(_, global)| Some((ir[global.name].strip_prefix('\u{1}')?, global)));
    let marked: HashMap<&str, &llvm::Global> = marked.collect();
    for (id, global) in linked().take_while(|_| !marked.is_empty()) {
        let name = &ir[global.name];
        if marked.get(name).is_some_and(|other| !(other.is_declaration() && global.is_declaration())) {
            return Err(Error::malformed(format!("`{name}` and `\\01{name}` would both be linked as `{name}`"))
                .at(|| ir.place_of_global(id))
                .with_help("rename one of them, or give it `internal` linkage"));
        }
    }
    Ok(())
}
