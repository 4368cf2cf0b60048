//! Typed pointers, which are read as opaque ones or as the target extension types that they stand for.

use super::{Module, Type, TypeId};

/// `%opencl.NAME` for the types that have no parameters, or only an access qualifier.
const OPENCL_TYPES: [(&str, &str, &[u32]); 8] = [
    ("event_t", "spirv.Event", &[]),
    ("clk_event_t", "spirv.DeviceEvent", &[]),
    ("queue_t", "spirv.Queue", &[]),
    ("reserve_id_t", "spirv.ReserveId", &[]),
    ("sampler_t", "spirv.Sampler", &[]),
    ("pipe_t", "spirv.Pipe", &[0]),
    ("pipe_ro_t", "spirv.Pipe", &[0]),
    ("pipe_wo_t", "spirv.Pipe", &[1]),
];

const SAMPLED_TYPES: [(&str, TypeId); 12] = [
    ("void", TypeId::VOID),
    ("char", TypeId::I8),
    ("short", TypeId::I16),
    ("int", TypeId::I32),
    ("uint", TypeId::I32),
    ("long", TypeId::I64),
    ("ulong", TypeId::I64),
    ("half", TypeId::HALF),
    ("bfloat16", TypeId::BFLOAT),
    ("float", TypeId::FLOAT),
    ("tf32", TypeId::FLOAT),
    ("double", TypeId::DOUBLE),
];

/// The name, the type parameter and the integer parameters of a target extension type.
type Target = (String, Option<TypeId>, Vec<u32>);

impl Module<'_> {
    /// What `pointee addrspace(N)*` is read as.
    pub(super) fn typed_pointer(&mut self, pointee: TypeId, address_space: u32) -> TypeId {
        /// No name of such a struct comes near this length.
        const LONGEST: usize = 128;
        let target = match self[pointee] {
            Type::Opaque { name } if self[name].len() < LONGEST => target_of(&self[name]),
            _ => None,
        };
        match target {
            Some((name, ty, integers)) => self.target_type(&name, ty.as_slice(), &integers),
            None => self.pointer_type(address_space),
        }
    }
}

fn target_of(name: &str) -> Option<Target> {
    // Linking leaves suffixes such as `.1`.
    let mut parts = name.split('.').filter(|part| !part.bytes().all(|byte| byte.is_ascii_digit()));
    match (parts.next()?, parts.next()?) {
        ("opencl", name) => opencl_type(name),
        // These two are real structs, which may be named before their fields are known.
        ("spirv", "ConstantSampler" | "ConstantPipeStorage") => None,
        ("spirv", name) => {
            let mut ty = None;
            let mut integers = Vec::new();
            for parameter in parts.next().unwrap_or("").split('_').filter(|parameter| !parameter.is_empty()) {
                match parameter.parse() {
                    Ok(integer) => integers.push(integer),
                    Err(_) => ty = Some(SAMPLED_TYPES.iter().find(|row| row.0 == parameter)?.1),
                }
            }
            Some((format!("spirv.{name}"), ty, integers))
        }
        _ => None,
    }
}

fn opencl_type(name: &str) -> Option<Target> {
    if let Some(&(_, target, integers)) = OPENCL_TYPES.iter().find(|row| row.0 == name) {
        return Some((target.to_owned(), None, integers.to_vec()));
    }
    let name = name.strip_suffix("_t")?;
    if let Some(name) = name.strip_prefix("intel_sub_group_") {
        let capitalised = name.split('_').filter_map(|word| word.split_at_checked(1));
        let name: String = capitalised.map(|(first, rest)| first.to_uppercase() + rest).collect();
        return Some((format!("spirv.{name}INTEL"), None, Vec::new()));
    }
    // The operands of `OpTypeImage`: Dim, Depth, Arrayed, MS, Sampled, Image Format and Access Qualifier.
    let mut operands = [0; 7];
    for word in name.strip_prefix("image")?.split('_') {
        let (operand, value) = match word {
            "1d" => (0, 0),
            "2d" => (0, 1),
            "3d" => (0, 2),
            "buffer" => (0, 5),
            "depth" => (1, 1),
            "array" => (2, 1),
            "msaa" => (3, 1),
            "ro" => (6, 0),
            "wo" => (6, 1),
            "rw" => (6, 2),
            _ => return None,
        };
        operands[operand] = value;
    }
    Some(("spirv.Image".to_owned(), Some(TypeId::VOID), operands.to_vec()))
}
