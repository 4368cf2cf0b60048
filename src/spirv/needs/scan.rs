//! Finds the needs of a module: those in the grammar, and those that the specification gives only in prose.

use super::{Cause, Need, Request};
use crate::presized;
use crate::spirv::grammar::{Form, Ids, InstructionSet, Kind, Requires};
use crate::spirv::{
    AccessQualifier, Annotation, Capability, Decoration, Dim, FPEncoding, Id, Inst, Module, Op, OpenCl, Section, Type,
    Version, view,
};
use foldhash::HashSet;

/// The capabilities of the narrow types and their instructions, and of importing builtins. Passes change whether a
/// module needs them, so they are kept exact in modules of any origin.
pub(super) const TRACKED: &[Capability] = &[
    Capability::Linkage,
    Capability::Float8EXT,
    Capability::Float8CooperativeMatrixEXT,
    Capability::Float6EXT,
    Capability::Float4EXT,
    Capability::Float8UnsignedE8M0EXT,
    Capability::MXInt8EXT,
    Capability::BitcastExtractEXT,
    Capability::Int4TypeINTEL,
    Capability::Int4CooperativeMatrixINTEL,
    Capability::BFloat16TypeKHR,
    Capability::BFloat16DotProductKHR,
    Capability::BFloat16CooperativeMatrixKHR,
    Capability::Float4E2M1INTEL,
    Capability::Float4E2M1CooperativeMatrixINTEL,
    Capability::FloatConversionsFtoFINTEL,
    Capability::FloatConversionsFtoSINTEL,
];

/// Which needs to report.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    /// Those of what was added since decoding, and the tracked ones of the rest. A producer may know better than
    /// these rules what its own instructions need.
    Added,
}

struct Scanner<'a> {
    module: &'a Module,
    /// Whether every need of the present instruction counts, and not only the tracked ones.
    counts: bool,
    /// Kernel producers declare only `Float16Buffer` for values of type half, and runtimes expect no more of them.
    trusts_half: bool,
    has_rounding_modes: bool,
    culprit: Option<Id>,
    found: Vec<Request>,
    known: HashSet<Need>,
}

/// The needs of `module`, each once, with what it has requested first.
pub(crate) fn scan(module: &Module, scope: Scope) -> Vec<Request> {
    let mut known = presized::set();
    known.extend(module.requests.iter().map(|request| request.need));
    let trusts_half = scope == Scope::Added && module.is_decoded() && module.is_kernel();
    let mut scanner = Scanner {
        module,
        counts: true,
        trusts_half,
        has_rounding_modes: false,
        culprit: None,
        found: module.requests.clone(),
        known,
    };
    let first_added = module.decoded_bound.filter(|_| scope == Scope::Added);
    // An instruction's needs follow from its opcode, its result type and its enumerants. This remembers, for each
    // class of opcodes, the last such combination, so that the long runs of a function cost one comparison each.
    // Without it, a translation to SPIR-V executes 9 to 18% more instructions.
    let mut recent = [u128::MAX; 256];
    for section in Section::ALL.into_iter().filter(|&section| section != Section::Capabilities) {
        // These need nothing, and are a third of the instructions of some modules.
        for inst in module.section(section).iter().filter(|inst| !matches!(inst.op(), Op::Name | Op::Line)) {
            let counts = first_added.is_none_or(|first| inst.result().is_some_and(|id| id.index() >= first));
            if let Some([first, second]) = deciding_operands(module, inst) {
                let head = u32::from(inst.op().0) << 1 | u32::from(counts);
                let slot = (head.wrapping_mul(31) ^ first.wrapping_mul(7) ^ second) as usize % recent.len();
                let key = u128::from(head) << 64 | u128::from(u64::from(first) << 32 | u64::from(second));
                if recent[slot] == key {
                    continue;
                }
                recent[slot] = key;
            }
            let result = inst.result();
            scanner.counts = counts;
            scanner.culprit = match section {
                Section::EntryPoints => Some(view::EntryPoint::of(inst).function),
                _ if result.is_some() => result,
                _ if section >= Section::Globals => scanner.culprit,
                Section::ExecutionModes => Some(view::ExecutionMode::of(inst).function),
                Section::Annotations => Some(view::Decorate::of(inst).target),
                _ => None,
            };
            scanner.instruction(inst);
        }
    }
    if scanner.has_rounding_modes {
        scanner.rounded_arithmetic(first_added);
    }
    if module.section(Section::EntryPoints).is_empty() {
        scanner.culprit = None;
        scanner.add(Capability::Linkage, Cause::Phrase("a module without entry points"));
    }
    scanner.found
}

/// The words besides the opcode that the needs of a common instruction depend on: a type, a mask or an enumerant.
#[inline(always)]
fn deciding_operands(module: &Module, inst: Inst<'_>) -> Option<[u32; 2]> {
    let first = inst.operand(0);
    match inst.op() {
        Op::Load => Some([first, inst.operand(3)]),
        Op::Store => Some([0, inst.operand(2)]),
        Op::ExtInst | Op::Variable | Op::Function => Some([first, inst.operand(2)]),
        Op::Decorate if inst.operands().len() <= 3 => Some([inst.operand(2), inst.operand(1)]),
        Op::Select => Some([first, module.type_of(view::Select::of(inst).condition).word()]),
        Op::ImageRead | Op::ImageSampleExplicitLod => Some([first, inst.operand(4)]),
        Op::ImageWrite => Some([0, inst.operand(3)]),
        Op::BranchConditional | Op::Switch => Some([0, 0]),
        Op::AtomicStore | Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixKHR | Op::CopyMemory => None,
        Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast => None,
        op => match *op.form() {
            Form { ids: Ids::All | Ids::First(_), typed: true, .. } => Some([first, 0]),
            Form { ids: Ids::All, .. } => Some([0, 0]),
            _ => None,
        },
    }
}

impl Scanner<'_> {
    fn add(&mut self, need: impl Into<Need>, cause: Cause) {
        let need = match need.into() {
            Need::OneOf(&[capability]) => Need::Capability(capability),
            need => need,
        };
        let tracked = need.capabilities().first().is_some_and(|capability| TRACKED.contains(capability));
        if (self.counts || tracked) && self.known.insert(need) {
            self.found.push(Request { need, cause, culprit: self.culprit });
        }
    }

    fn requires(&mut self, requires: &Requires, cause: Cause) {
        if !requires.capabilities().is_empty() {
            self.add(Need::OneOf(requires.capabilities()), cause);
        }
        // Where a capability is needed too, its extension is the one that counts.
        let by_capability =
            |capability: &Capability| capability.info().is_some_and(|info| info.requires.version.is_none());
        if requires.version != Some(Version::V1_0) && !requires.capabilities().iter().any(by_capability) {
            self.add(Need::Feature { extensions: requires.extensions(), version: requires.version }, cause);
        }
    }

    #[inline(never)]
    fn instruction(&mut self, inst: Inst<'_>) {
        let module = self.module;
        let op = inst.op();
        let Some(info) = op.info() else { return };
        self.declaration(inst);
        self.operation(inst);
        if op.is_float_atomic() && inst.result_type().is_some_and(|ty| is_bfloat(module.ty(ty))) {
            // The grammar lists only the capabilities for the other floats.
            self.add(Need::extension(float_atomic_extensions(op)), Cause::Instruction(op));
        } else {
            self.requires(&info.requires, Cause::Instruction(op));
        }
        if op.form().ids != Ids::ByGrammar {
            return;
        }
        module.walk(inst, |kind: Kind, range| {
            // A dimension's capability depends on the other operands of the image type.
            if kind.is_enum() && kind != Kind::Dim {
                for enumerant in kind.values_in(inst.operand(range.start)).filter_map(|value| kind.enumerant(value)) {
                    self.requires(&enumerant.requires, Cause::Enumerant(kind, enumerant.name()));
                }
            }
        });
    }

    /// The rules for types and imports.
    fn declaration(&mut self, inst: Inst<'_>) {
        use Capability as C;
        let module = self.module;
        let (need, phrase): (Need, _) = match (inst.op(), inst.declared_type().map_or(Type::Other, |ty| module.ty(ty)))
        {
            (_, Type::Int { width: 4, .. }) => {
                (Need::OneOf(&[C::Int4TypeINTEL, C::ArbitraryPrecisionIntegersALTERA]), "a 4-bit integer")
            }
            (_, Type::Int { width: 8, .. }) => (C::Int8.into(), "an 8-bit integer"),
            (_, Type::Int { width: 16, .. }) => (C::Int16.into(), "a 16-bit integer"),
            (_, Type::Int { width: 32, .. }) => return,
            (_, Type::Int { width: 64, .. }) => (C::Int64.into(), "a 64-bit integer"),
            (_, Type::Int { .. }) => (C::ArbitraryPrecisionIntegersALTERA.into(), "an integer of an odd width"),
            (_, Type::Float { width: 16, encoding: None }) if module.is_kernel() => {
                (Need::OneOf(&[C::Float16Buffer, C::Float16]), "the type half")
            }
            (_, Type::Float { width: 16, encoding: None }) => (C::Float16.into(), "the type half"),
            (_, Type::Float { width: 64, encoding: None }) => (C::Float64.into(), "the type double"),
            (Op::TypeVector, Type::Vector { count: 2..=4, .. }) => return,
            (Op::TypeVector, Type::Vector { count: 8 | 16, .. }) => {
                (Need::OneOf(&[C::Vector16, C::LongVectorEXT]), "a vector of 8 or 16 lanes")
            }
            (Op::TypeVector, _) => {
                (Need::OneOf(&[C::LongVectorEXT, C::VectorAnyINTEL]), "a vector of other than 2, 3, 4, 8 or 16 lanes")
            }
            (Op::TypeVectorIdEXT, _) => (Need::OneOf(&[C::LongVectorEXT, C::CooperativeVectorNV]), "a long vector"),
            (_, Type::CooperativeMatrix { component, .. }) => match matrix_capability(module.ty(component)) {
                Some(capability) => (capability.into(), "a cooperative matrix of a narrow type"),
                None => return,
            },
            (Op::Decorate, _)
                if view::Decorate::of(inst).decoration.value == Decoration::SpecId && module.is_kernel() =>
            {
                (Need::version(Version::V1_1), "a specialisation constant in a kernel")
            }
            (Op::Decorate, _)
                if view::Decorate::of(inst).decoration.value == Decoration::NonWritable
                    && module.is_kernel()
                    && !module.is_decoded() =>
            {
                (Need::version(Version::V1_4), "NonWritable on a variable of a kernel")
            }
            (Op::Decorate, _) => {
                self.has_rounding_modes |= view::Decorate::of(inst).decoration.value == Decoration::FPRoundingMode;
                return;
            }
            (Op::TypeImage, _) => return self.image(view::TypeImage::of(inst)),
            (Op::ExtInstImport, _)
                if module.instruction_set(view::ExtInstImport::of(inst).result).is_non_semantic() =>
            {
                let extensions = &["SPV_KHR_non_semantic_info"];
                (Need::Feature { extensions, version: Some(Version::V1_6) }, "a non-semantic instruction set")
            }
            _ => return,
        };
        self.add(need, Cause::Phrase(phrase));
    }

    /// The core has rounding modes on conversions alone.
    fn rounded_arithmetic(&mut self, first_added: Option<usize>) {
        let module = self.module;
        let modes = module.annotations().filter(|found| found.decoration == Decoration::FPRoundingMode);
        let counts = |id: &Id| first_added.is_none_or(|first| id.index() >= first);
        let rounded: HashSet<Id> = modes.map(Annotation::target).filter(counts).collect();
        let is_division_or_root = |inst: &Inst<'_>| match module.set_of(*inst) {
            Some(InstructionSet::OpenCl) => OpenCl(view::ExtInst::of(*inst).instruction) == OpenCl::sqrt,
            _ => inst.op() == Op::FDiv,
        };
        let code = module.section(Section::Definitions).iter().filter(is_division_or_root);
        if let Some(culprit) = code.filter_map(Inst::result).find(|id| rounded.contains(id)) {
            self.counts = true;
            self.culprit = Some(culprit);
            self.add(Capability::RoundedDivideSqrtINTEL, Cause::Phrase("a rounding mode on a division or square root"));
        }
    }

    fn image(&mut self, image: view::TypeImage) {
        let cause = Cause::Instruction(Op::TypeImage);
        if self.module.is_kernel() {
            self.add(Capability::ImageBasic, cause);
            match image.dim {
                Dim::Dim1D => self.add(Capability::Sampled1D, cause),
                Dim::DimBuffer => self.add(Capability::SampledBuffer, cause),
                _ => {}
            }
            if image.access == Some(AccessQualifier::ReadWrite) {
                self.add(Capability::ImageReadWrite, cause);
            }
        }
    }

    /// The rules that depend on the type that an instruction works on.
    fn operation(&mut self, inst: Inst<'_>) {
        use Capability as C;
        let module = self.module;
        let op = inst.op();
        let stored = view::AtomicStore::matching(inst).map(|store| module.type_of(store.value));
        let Some(ty) = stored.or(inst.result_type()) else { return };
        let component = module.ty(module.component_type(ty));
        if component == (Type::Float { width: 16, encoding: None }) && !self.trusts_half {
            self.add(C::Float16, Cause::Phrase("a value of type half"));
        }
        let is_matrix = module.is_cooperative_matrix(ty);
        let by_width = |all: [Capability; 3]| all[(module.component_width(ty) as usize / 32).min(2)];
        let need = match (op, component) {
            (Op::Dot, _) if is_bfloat(component) => C::BFloat16DotProductKHR.into(),
            (Op::SubgroupScaledMatrixMultiplyAccumulateINTEL, _) => C::SubgroupMatrixMultiplyAccumulateINTEL.into(),
            (Op::RoundFToTF32INTEL, _) if is_matrix => C::CooperativeMatrixTF32ComponentTypeINTEL.into(),
            (Op::ConvertFToBF16INTEL | Op::ConvertBF16ToFINTEL, _) if is_matrix => {
                C::CooperativeMatrixBFloat16ComponentTypeINTEL.into()
            }
            (Op::AtomicFAddEXT, _) if is_bfloat(component) => C::AtomicBFloat16AddINTEL.into(),
            _ if is_bfloat(component) && op.is_float_atomic() => C::AtomicBFloat16MinMaxINTEL.into(),
            _ if is_bfloat(component) && op.is_atomic_move() => C::AtomicBFloat16LoadStoreINTEL.into(),
            _ if is_bfloat(component) && op.is_float_arithmetic() && !is_matrix => C::BFloat16ArithmeticINTEL.into(),
            (_, Type::Float { .. }) if op.is_atomic() && module.lanes(ty) > 1 => C::AtomicFloat16VectorNV.into(),
            (Op::AtomicFAddEXT, _) => {
                by_width([C::AtomicFloat16AddEXT, C::AtomicFloat32AddEXT, C::AtomicFloat64AddEXT]).into()
            }
            (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, _) => {
                by_width([C::AtomicFloat16MinMaxEXT, C::AtomicFloat32MinMaxEXT, C::AtomicFloat64MinMaxEXT]).into()
            }
            (_, Type::Int { width: 64, .. }) if op.is_atomic() => C::Int64Atomics.into(),
            _ if op.is_integer_dot() => match module.type_of(view::IntegerDot::of(inst).left) {
                input if module.lanes(input) == 1 => C::DotProductInput4x8BitPacked.into(),
                input if module.lanes(input) == 4 && module.component_width(input) == 8 => {
                    C::DotProductInput4x8Bit.into()
                }
                _ => C::DotProductInputAll.into(),
            },
            (Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast, _)
                if module.global(view::GroupMove::of(inst).index).is_none() =>
            {
                Need::version(Version::V1_5)
            }
            // Before 1.4, a selection is between scalars or pointers, or lane by lane.
            (Op::Select, Type::Struct { .. } | Type::Array { .. }) => Need::version(Version::V1_4),
            (Op::Select, _) if module.lanes(ty) != module.lanes(module.type_of(view::Select::of(inst).condition)) => {
                Need::version(Version::V1_4)
            }
            _ => return,
        };
        self.add(need, Cause::Instruction(op));
    }
}

/// The one extension that brings an atomic on floats, which those for further types build on.
pub(crate) fn float_atomic_extensions(op: Op) -> &'static [&'static str; 1] {
    match op {
        Op::AtomicFAddEXT => &["SPV_EXT_shader_atomic_float_add"],
        _ => &["SPV_EXT_shader_atomic_float_min_max"],
    }
}

fn is_bfloat(ty: Type<'_>) -> bool {
    matches!(ty, Type::Float { encoding: Some(FPEncoding::BFloat16KHR), .. })
}

/// What a cooperative matrix of `component` needs, beyond the component's own capability.
fn matrix_capability(component: Type<'_>) -> Option<Capability> {
    match component {
        Type::Int { width: 4, .. } => Some(Capability::Int4CooperativeMatrixINTEL),
        Type::Float { encoding: Some(encoding), .. } => match encoding {
            FPEncoding::BFloat16KHR => Some(Capability::BFloat16CooperativeMatrixKHR),
            FPEncoding::Float8E4M3EXT | FPEncoding::Float8E5M2EXT => Some(Capability::Float8CooperativeMatrixEXT),
            FPEncoding::Float4E2M1EXT | FPEncoding::Float4E2M1INTEL => {
                Some(Capability::Float4E2M1CooperativeMatrixINTEL)
            }
            _ => None,
        },
        _ => None,
    }
}
