//! Pays for each reading of metadata and strings, which any number of uses may share at no cost in the input.

use crate::calls::metadata;
use crate::error::Result;
use crate::growth::{Allowance, Budget};
use crate::llvm::{self, Attachment, Handle, List, Metadata, MetadataId};

/// The metadata of instructions that is read whole. A list of alias scopes is read only once.
const READ_WHOLE: [&str; 3] = [metadata::DECORATIONS, metadata::CACHE_CONTROLS, metadata::LOOP];

/// Reading so many bytes of a string takes about as long as one item of any other work.
const BYTES_PER_ITEM: usize = 8;

pub(crate) struct Sharing<'a> {
    ir: &'a llvm::Module<'a>,
    /// For each piece of metadata, the items that reading it to any depth that is used comes to.
    costs: Vec<usize>,
    budget: Budget,
}

impl<'a> Sharing<'a> {
    pub(crate) fn new(ir: &'a llvm::Module<'a>, allowance: Allowance) -> Self {
        /// A list for each parameter, a decoration in that, and an operand of it, which may be in a node of its own.
        const DEPTH: usize = 4;
        let own = |metadata: &Metadata| match *metadata {
            Metadata::String(text) => 1 + ir[text].len() / BYTES_PER_ITEM,
            _ => 1,
        };
        let mut costs: Vec<usize> = ir.metadata.iter().map(own).collect();
        let tuples: Vec<_> = (0..costs.len()).map(MetadataId::new).filter(|&id| !ir.node(id).is_empty()).collect();
        for _ in 0..DEPTH {
            let deeper = |&id: &MetadataId| {
                // A loop's node starts with itself, to be distinct.
                let operands = ir.node(id).iter().filter(|&&operand| operand != id);
                operands.fold(1, |sum: usize, operand| sum.saturating_add(costs[operand.index()]))
            };
            let sums: Vec<usize> = tuples.iter().map(deeper).collect();
            tuples.iter().zip(sums).for_each(|(id, sum)| costs[id.index()] = sum);
        }
        Sharing { ir, costs, budget: allowance.items() }
    }

    pub(crate) fn pay_for_node(&mut self, node: MetadataId) -> Result<()> {
        self.budget.spend(self.costs[node.index()])
    }

    pub(crate) fn pay_for_text(&mut self, text: &str) -> Result<()> {
        self.budget.spend(text.len() / BYTES_PER_ITEM)
    }

    pub(crate) fn pay_for_global(&mut self, attachments: List<Attachment>) -> Result<()> {
        self.ir[attachments].iter().try_for_each(|attachment| self.pay_for_node(attachment.node))
    }

    pub(crate) fn pay_for_instruction(&mut self, instruction: &llvm::Instruction) -> Result<()> {
        let ir = self.ir;
        for &Attachment { kind, node } in
            ir[instruction.attachments].iter().filter(|one| READ_WHOLE.contains(&&ir[one.kind]))
        {
            // Cache controls are searched for each argument of a call.
            let readings = match instruction.op {
                llvm::Op::Call(call) if &ir[kind] == metadata::CACHE_CONTROLS => call.arguments.len(),
                _ => 1,
            };
            (0..readings).try_for_each(|_| self.pay_for_node(node))?;
        }
        Ok(())
    }
}
