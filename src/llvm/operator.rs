//! What tells one operation from its siblings: operators, predicates, orderings and flags.

use super::keywords::keywords;

/// The optional flags of an operation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Flags(pub(super) u16);

impl Flags {
    pub(crate) const NONE: Flags = Flags(0);
    // The fast-math flags have their places in bitcode.
    pub(crate) const NO_NANS: Flags = Flags(1 << 1);
    pub(crate) const NO_INFS: Flags = Flags(1 << 2);
    pub(crate) const NO_SIGNED_ZEROS: Flags = Flags(1 << 3);
    pub(crate) const ALLOW_RECIPROCAL: Flags = Flags(1 << 4);
    pub(crate) const ALLOW_CONTRACT: Flags = Flags(1 << 5);
    pub(crate) const APPROX_FUNC: Flags = Flags(1 << 6);
    pub(crate) const ALLOW_REASSOC: Flags = Flags(1 << 7);
    /// All the fast-math flags.
    pub(crate) const FAST: Flags = Flags(0xfe);
    pub(crate) const NO_UNSIGNED_WRAP: Flags = Flags(1 << 8);
    /// `nsw`, and `nusw` of `getelementptr`, which `inbounds` implies without setting it.
    pub(crate) const NO_SIGNED_WRAP: Flags = Flags(1 << 9);
    pub(crate) const EXACT: Flags = Flags(1 << 10);
    pub(crate) const DISJOINT: Flags = Flags(1 << 11);
    pub(crate) const NON_NEGATIVE: Flags = Flags(1 << 12);
    pub(crate) const SAME_SIGN: Flags = Flags(1 << 13);
    pub(crate) const IN_BOUNDS: Flags = Flags(1 << 14);

    /// Whether all of `flags` are set.
    pub(crate) fn contains(self, flags: Flags) -> bool {
        self.0 & flags.0 == flags.0
    }

    pub(crate) fn without(self, flags: Flags) -> Flags {
        Flags(self.0 & !flags.0)
    }

    /// These flags in their one form, in which `inbounds` stands without the `nusw` that it implies.
    #[inline(always)]
    pub(super) fn without_implied(self) -> Flags {
        if self.contains(Flags::IN_BOUNDS) { self.without(Flags::NO_SIGNED_WRAP) } else { self }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl std::ops::BitOr for Flags {
    type Output = Flags;
    fn bitor(self, other: Flags) -> Flags {
        Flags(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for Flags {
    fn bitor_assign(&mut self, other: Flags) {
        self.0 |= other.0;
    }
}

impl std::ops::BitAnd for Flags {
    type Output = Flags;
    fn bitand(self, other: Flags) -> Flags {
        Flags(self.0 & other.0)
    }
}

keywords! {
    /// A binary operator. Bitcode gives one on floats the number of its integer sibling, which is 16 less.
    BinaryOp {
        Add = 0, "add";
        Sub = 1, "sub";
        Mul = 2, "mul";
        UDiv = 3, "udiv";
        SDiv = 4, "sdiv";
        URem = 5, "urem";
        SRem = 6, "srem";
        Shl = 7, "shl";
        LShr = 8, "lshr";
        AShr = 9, "ashr";
        And = 10, "and";
        Or = 11, "or";
        Xor = 12, "xor";
        FAdd = 16, "fadd";
        FSub = 17, "fsub";
        FMul = 18, "fmul";
        FDiv = 20, "fdiv";
        FRem = 22, "frem";
    }
}

impl BinaryOp {
    pub(crate) fn is_float(self) -> bool {
        self >= BinaryOp::FAdd
    }
}

keywords! {
    /// A conversion. A `bitcast` may be to the same type: typed pointers leave many of those.
    CastOp {
        Trunc = 0, "trunc";
        ZExt = 1, "zext";
        SExt = 2, "sext";
        FPToUI = 3, "fptoui";
        FPToSI = 4, "fptosi";
        UIToFP = 5, "uitofp";
        SIToFP = 6, "sitofp";
        FPTrunc = 7, "fptrunc";
        FPExt = 8, "fpext";
        PtrToInt = 9, "ptrtoint";
        IntToPtr = 10, "inttoptr";
        BitCast = 11, "bitcast";
        AddrSpaceCast = 12, "addrspacecast";
    }
}

keywords! {
    /// The predicate of a comparison, with the instruction that it belongs to.
    Predicate {
        FFalse = 0, "fcmp false";
        FOeq = 1, "fcmp oeq";
        FOgt = 2, "fcmp ogt";
        FOge = 3, "fcmp oge";
        FOlt = 4, "fcmp olt";
        FOle = 5, "fcmp ole";
        FOne = 6, "fcmp one";
        FOrd = 7, "fcmp ord";
        FUno = 8, "fcmp uno";
        FUeq = 9, "fcmp ueq";
        FUgt = 10, "fcmp ugt";
        FUge = 11, "fcmp uge";
        FUlt = 12, "fcmp ult";
        FUle = 13, "fcmp ule";
        FUne = 14, "fcmp une";
        FTrue = 15, "fcmp true";
        Eq = 32, "icmp eq";
        Ne = 33, "icmp ne";
        Ugt = 34, "icmp ugt";
        Uge = 35, "icmp uge";
        Ult = 36, "icmp ult";
        Ule = 37, "icmp ule";
        Sgt = 38, "icmp sgt";
        Sge = 39, "icmp sge";
        Slt = 40, "icmp slt";
        Sle = 41, "icmp sle";
    }
}

impl Predicate {
    pub(crate) fn is_float(self) -> bool {
        self <= Predicate::FTrue
    }
}

keywords! {
    /// The ordering of an atomic operation.
    Ordering {
        NotAtomic = 0, "";
        Unordered = 1, "unordered";
        Monotonic = 2, "monotonic";
        Acquire = 3, "acquire";
        Release = 4, "release";
        AcqRel = 5, "acq_rel";
        SeqCst = 6, "seq_cst";
    }
}

keywords! {
    /// The operation of `atomicrmw`.
    RmwOp {
        Xchg = 0, "xchg";
        Add = 1, "add";
        Sub = 2, "sub";
        And = 3, "and";
        Nand = 4, "nand";
        Or = 5, "or";
        Xor = 6, "xor";
        Max = 7, "max";
        Min = 8, "min";
        UMax = 9, "umax";
        UMin = 10, "umin";
        FAdd = 11, "fadd";
        FSub = 12, "fsub";
        FMax = 13, "fmax";
        FMin = 14, "fmin";
        UIncWrap = 15, "uinc_wrap";
        UDecWrap = 16, "udec_wrap";
        USubCond = 17, "usub_cond";
        USubSat = 18, "usub_sat";
        FMaximum = 19, "fmaximum";
        FMinimum = 20, "fminimum";
        FMaximumNum = 21, "fmaximumnum";
        FMinimumNum = 22, "fminimumnum";
    }
}
