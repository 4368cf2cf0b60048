//! Calls that stand for an instruction of OpenCL.std, under their OpenCL C or their `__spirv_ocl_` names.

use super::{Argument, Callee, Site, wrong_signature};
use crate::calls::spirv_names::{ROUNDING, Suffixes};
use crate::calls::{Class, opencl, right_of};
use crate::error::Result;
use crate::llvm::FloatKind;
use crate::spirv::needs::Need;
use crate::spirv::{FPRoundingMode, Op, OpenCl, StorageClass};
use crate::to_spirv::target::is_standard_length;
use crate::to_spirv::{Shape, Translator, Ty, Val};

/// The callee for what follows `__spirv_ocl_`. The names hold underscores, so the suffixes are found from the end.
pub(super) fn spirv_name(name: &str) -> Option<Callee> {
    let cuts = [name.len()].into_iter().chain(name.rmatch_indices('_').take(4).map(|(at, _)| at));
    cuts.map(|at| name.split_at(at)).find_map(|(name, suffixes)| {
        let (instruction, suffixes) = (OpenCl::named(name)?, Suffixes::parse(suffixes)?);
        Some(Callee::Extended(instruction, suffixes.rounding))
    })
}

/// The callee for a function of OpenCL C with so many parameters, whose first is of this class.
pub(super) fn opencl_name(name: &str, class: Class, parameters: usize) -> Option<Callee> {
    if name.starts_with("vload") || name.starts_with("vstore") {
        let (stem, rounding) =
            match name.rsplit_once('_').and_then(|(stem, end)| Some((stem, right_of(ROUNDING, end)?))) {
                Some((stem, mode)) => (stem, Some(mode)),
                None => (name, None),
            };
        let base = stem.trim_end_matches(|c: char| c.is_ascii_digit());
        // An aligned access to one `half` is a plain one.
        let name = if base == stem { base.replace("a_half", "_half") } else { format!("{base}n") };
        return Some(Callee::Extended(OpenCl::named(&(name + if rounding.is_some() { "_r" } else { "" }))?, rounding));
    }
    let instruction = match right_of(opencl::EXTENDED, name) {
        // These two define all that their `_common` twins do, and more runtimes have them.
        Some(_) if class == Class::Float && matches!(name, "max" | "min") => OpenCl::named(&format!("f{name}"))?,
        Some(overloads) => overloads.get(class)?,
        None => OpenCl::named(name).filter(|&found| opencl::EXTENDED.iter().all(|row| !row.spirv.contains(found)))?,
    };
    let fits =
        instruction.info()?.operands.len() == parameters && (class == Class::Float || !takes_floats(instruction));
    (fits || instruction == OpenCl::printf).then_some(Callee::Extended(instruction, None))
}

/// Whether the first operand must be a float.
fn takes_floats(instruction: OpenCl) -> bool {
    instruction <= OpenCl::fast_normalize && !matches!(instruction, OpenCl::nan)
}

/// Whether each operand has the type of the result.
fn is_uniform(instruction: OpenCl) -> bool {
    !matches!(
        instruction,
        OpenCl::ilogb
            | OpenCl::ldexp
            | OpenCl::nan
            | OpenCl::pown
            | OpenCl::rootn
            | OpenCl::distance
            | OpenCl::length
            | OpenCl::fast_distance
            | OpenCl::fast_length
            | OpenCl::s_upsample
            | OpenCl::u_upsample
            | OpenCl::select
            | OpenCl::shuffle
            | OpenCl::shuffle2
    )
}

impl<'a> Translator<'a> {
    pub(super) fn extended_call(
        &mut self,
        instruction: OpenCl,
        rounding: Option<FPRoundingMode>,
        site: Site<'a>,
    ) -> Result<Val> {
        let ty = self.ty(site.result)?;
        let mut words = match instruction {
            OpenCl::printf => self.printf_operands(site)?,
            OpenCl::prefetch => {
                let [pointer, count] = self.operands(site.arguments)?;
                let named = self.named_type(site, 0).map(|ty| self.shape(ty));
                let is_number = |this: &Self, ty| this.is_float(ty) || matches!(this.scalar_shape(ty), Shape::Int(_));
                let pointee = match named {
                    Some(Shape::Pointer(_, pointee)) if is_number(self, pointee) => pointee,
                    _ => self.int_type(8),
                };
                let pointer = self.point_at(pointer, pointee)?;
                vec![self.with_cache_controls(pointer, 0)?.id, self.size_operand(count)?.id]
            }
            _ if (OpenCl::vloadn..=OpenCl::vstorea_halfn_r).contains(&instruction) => {
                self.vector_access_operands(instruction, rounding, site, ty)?
            }
            _ => return self.arithmetic_call(instruction, site, ty),
        };
        words.splice(..0, [self.opencl_std, instruction.0]);
        Ok(self.emit(Op::ExtInst, ty, &words))
    }

    fn arithmetic_call(&mut self, instruction: OpenCl, site: Site<'a>, ty: Ty) -> Result<Val> {
        let mut operands = [Val::NONE; 3];
        let count = instruction.info().map(|info| info.operands.len()).filter(|&count| count == site.arguments.len());
        let operands = count.and_then(|count| operands.get_mut(..count)).ok_or_else(wrong_signature)?;
        for (operand, &argument) in operands.iter_mut().zip(site.arguments) {
            *operand = self.operand(argument)?;
        }
        let second_result = match instruction {
            OpenCl::fract | OpenCl::modf | OpenCl::sincos => Some(ty),
            OpenCl::frexp | OpenCl::lgamma_r | OpenCl::remquo => Some(self.with_width(ty, 32)),
            _ => None,
        };
        let values = operands.len() - usize::from(second_result.is_some());
        for operand in &mut operands[..values] {
            // OpenCL C lets a scalar stand for a vector in `fmax`, `clamp`, `mix` and the like.
            *operand = self.splat(*operand, ty);
            if operand.ty != ty && is_uniform(instruction) || self.width(operand.ty) < 2 {
                return Err(wrong_signature());
            }
        }
        if takes_floats(instruction) && !self.is_float(operands[0].ty) || self.width(ty) < 2 {
            return Err(wrong_signature());
        }
        if let Some(pointee) = second_result {
            if !is_standard_length(self.lanes(ty).1) || self.scalar_shape(ty) == Shape::Float(FloatKind::BFloat) {
                return Err(wrong_signature());
            }
            operands[values] = self.point_at(operands[values], pointee)?;
        }
        let result = self.extended(instruction, ty, operands);
        self.limit_error(site, result, false);
        Ok(result)
    }

    fn size_operand(&mut self, value: Val) -> Result<Val> {
        let size = self.size_type();
        if matches!(self.shape(value.ty), Shape::Int(_)) {
            Ok(self.resize(value, size))
        } else {
            Err(wrong_signature())
        }
    }

    /// The operands of `vloadn`, `vstoren` and their kin for `half`.
    fn vector_access_operands(
        &mut self,
        instruction: OpenCl,
        rounding: Option<FPRoundingMode>,
        site: Site<'a>,
        result: Ty,
    ) -> Result<Vec<u32>> {
        let is_load = opencl::is_vector_load(instruction);
        let first = usize::from(!is_load);
        let [offset, pointer] = self.operands(site.arguments.get(first..first + 2).ok_or_else(wrong_signature)?)?;
        let data = if is_load { None } else { Some(self.operand(site.arguments[0])?) };
        let (element, lanes) = self.lanes(data.map_or(result, |data| data.ty));
        let pointee = match instruction {
            OpenCl::vloadn | OpenCl::vstoren => element,
            _ => self.make(Shape::Float(FloatKind::Half)),
        };
        let mut words: Vec<u32> = data.iter().map(|data| data.id).collect();
        words.extend([self.size_operand(offset)?.id, self.point_at(pointer, pointee)?.id]);
        if instruction.info().is_some_and(|info| info.operands.len() > words.len()) {
            words.push(match rounding {
                _ if is_load => lanes,
                Some(mode) => mode.0,
                None => self.literal(site, Argument::Given(3))?,
            });
        }
        Ok(words)
    }

    fn printf_operands(&mut self, site: Site<'a>) -> Result<Vec<u32>> {
        let (&format, rest) = site.arguments.split_first().ok_or_else(wrong_signature)?;
        let byte = self.int_type(8);
        let format = self.pointer_to(format, byte)?;
        if self.pointer_parts(format)?.0 != StorageClass::UniformConstant {
            let need = Need::extension(&["SPV_EXT_relaxed_printf_string_address_space"]);
            let next_id = self.out.bound() as u32;
            self.out.request(need, "a format of `printf` outside the constant address space", next_id);
        }
        let mut words = vec![format.id];
        for &argument in rest {
            let mut argument = self.operand(argument)?;
            if matches!(self.shape(argument.ty), Shape::Pointer(..)) {
                argument = self.point_at(argument, byte)?;
            }
            words.push(argument.id);
        }
        Ok(words)
    }
}
