//! The lists of `!alias.scope` and `!noalias`, as SPV_INTEL_memory_access_aliasing declares them.
//!
//! Two accesses do not alias if, in some domain, the `!noalias` of one has all the scopes of the other. So a scope may
//! be left out of a `!noalias`, but an `!alias.scope` stays whole or goes whole.

use foldhash::HashMap;

use super::Writer;
use crate::calls::metadata;
use crate::growth::{Allowance, Budget};
use crate::llvm::{Attachment, List, MetadataId};
use crate::notes::Keep;
use crate::spirv::{Decoration, Id, Op, Section};
use crate::to_spirv::analysis::hints::identity;

/// The declarations stand just before the annotations, which name them.
const SECTION: Section = Section::Processes;

/// What has been declared so far.
pub(super) struct Scopes {
    /// The domains and scopes.
    nodes: HashMap<(Op, MetadataId), Id>,
    lists: HashMap<(Decoration, MetadataId), Option<Id>>,
    budget: Budget,
}

impl Scopes {
    pub(super) fn new(allowance: Allowance) -> Self {
        Scopes { nodes: HashMap::default(), lists: HashMap::default(), budget: allowance.items() }
    }
}

/// The lists of an access, each with the decoration that names it.
#[cold]
pub(crate) fn scope_lists(writer: &mut Writer, attachments: List<Attachment>) -> [(Decoration, Option<Id>); 2] {
    let ir = writer.ir;
    let kinds = [(Decoration::AliasScopeINTEL, metadata::ALIAS_SCOPES), (Decoration::NoAliasINTEL, metadata::NO_ALIAS)];
    kinds.map(|(role, kind)| {
        let list = ir.attached(attachments, kind).next().and_then(|node| {
            let known = writer.scopes.lists.get(&(role, node)).copied();
            let list = known.unwrap_or_else(|| declare_list(writer, role, node));
            writer.scopes.lists.insert((role, node), list);
            list
        });
        (role, list)
    })
}

fn declare_list(writer: &mut Writer, role: Decoration, list: MetadataId) -> Option<Id> {
    /// An instruction has room for its opcode, its result and so many scopes.
    const LONGEST: usize = u16::MAX as usize - 2;
    let ir = writer.ir;
    let mut scopes = ir.node(list).to_vec();
    if role == Decoration::NoAliasINTEL {
        scopes.retain(|&scope| !writer.analyses.renewed_scopes.contains(&identity(ir, scope)));
        let lost = ir.node(list).len() - scopes.len();
        if lost > 0 {
            writer.out.notes.dropped_times("an alias scope that holds for one round of a loop", Keep::Nothing, lost);
        }
    }
    let domains: Vec<MetadataId> = scopes.iter().map(|&scope| ir.node(scope).get(1).copied()).collect::<Option<_>>()?;
    if !(1..=LONGEST).contains(&scopes.len()) || writer.scopes.budget.spend(scopes.len()).is_err() {
        return None;
    }
    let declare_scope = |(scope, domain)| {
        let domain = declare(writer, Op::AliasDomainDeclINTEL, domain, None);
        declare(writer, Op::AliasScopeDeclINTEL, scope, Some(domain))
    };
    let scopes: Vec<Id> = scopes.into_iter().zip(domains).map(declare_scope).collect();
    let id = writer.out.fresh_id();
    writer.out.section_mut(SECTION).push(Op::AliasScopeListDeclINTEL, (id, &scopes));
    Some(id)
}

fn declare(writer: &mut Writer, op: Op, node: MetadataId, domain: Option<Id>) -> Id {
    // Two domains that are taken for one promise less, and so do two scopes that are kept apart.
    let key = if domain.is_none() { identity(writer.ir, node) } else { node };
    *writer.scopes.nodes.entry((op, key)).or_insert_with(|| {
        let id = writer.out.fresh_id();
        writer.out.section_mut(SECTION).push(op, (id, domain));
        id
    })
}
