//! The extension module `spirv_translate._native`. The Python files beside it are the public interface.

use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;
use spirv_translate::{Error, ErrorKind, Library};
use std::collections::BTreeMap;

mod python {
    pyo3::import_exception!(spirv_translate._error, Error);
}

fn exception(error: Error) -> PyErr {
    let kind = match error.kind() {
        ErrorKind::Malformed => "malformed",
        ErrorKind::Unsupported => "unsupported",
        ErrorKind::Builtin => "builtin",
        ErrorKind::NotAllowed => "not_allowed",
        ErrorKind::Link => "link",
        ErrorKind::Limit => "limit",
        ErrorKind::Options => "options",
        _ => "internal",
    };
    let message = error.message().to_owned();
    let help = error.help().to_owned();
    let function = error.function().map(String::from);
    python::Error::new_err((error.to_string(), kind, message, help, error.line(), error.column(), function))
}

#[pyclass(frozen, from_py_object, module = "spirv_translate._native")]
#[derive(Clone, Copy)]
enum Target {
    Spirv,
    Builtins,
    LlvmText,
    LlvmBitcode,
}

/// Options that have been checked, with the name of the input.
#[pyclass(frozen, module = "spirv_translate._native")]
struct Translator {
    options: spirv_translate::Options,
    name: Option<String>,
}

#[pymethods]
impl Translator {
    #[new]
    #[pyo3(signature = (settings, libraries, constants, name))]
    fn new(
        py: Python<'_>,
        settings: Vec<(String, String)>,
        libraries: Vec<(String, Bound<'_, PyBytes>)>,
        constants: Option<BTreeMap<u32, u64>>,
        name: Option<String>,
    ) -> PyResult<Self> {
        let mut options = spirv_translate::Options::default();
        options.specialize = constants;
        for (name, value) in settings {
            options.set(&name, &value).map_err(exception)?;
        }
        for (name, library) in libraries {
            let bytes = library.as_bytes();
            options.link_against.push(py.detach(|| Library::new(name, bytes)).map_err(exception)?);
        }
        Ok(Self { options, name })
    }

    /// The output, and the notes.
    fn translate(&self, py: Python<'_>, input: &[u8], target: Target) -> PyResult<(Py<PyBytes>, Vec<String>)> {
        let target = match target {
            Target::Spirv => spirv_translate::Target::Spirv,
            Target::Builtins => spirv_translate::Target::Builtins,
            Target::LlvmText => spirv_translate::Target::LlvmText,
            Target::LlvmBitcode => spirv_translate::Target::LlvmBitcode,
        };
        let translation = self.run(py, || spirv_translate::translate(input, target, &self.options))?;
        let notes = translation.notes.iter().map(ToString::to_string).collect();
        Ok((PyBytes::new(py, &translation.output.bytes()).unbind(), notes))
    }

    /// The warnings, and what was left unchecked.
    fn check(&self, py: Python<'_>, input: &[u8]) -> PyResult<(Vec<Py<PyBaseException>>, Option<&'static str>)> {
        let verdict = self.run(py, || spirv_translate::check(input, &self.options))?;
        let caveat = verdict.caveat();
        Ok((verdict.warnings.into_iter().map(|warning| self.exception(warning).into_value(py)).collect(), caveat))
    }

    /// The report, as JSON.
    fn inspect(&self, py: Python<'_>, input: &[u8]) -> PyResult<String> {
        self.run(py, || spirv_translate::inspect(input).map(|report| json!(report).to_string()))
    }
}

impl Translator {
    /// Does `work` while other Python threads run. That is sound because inputs are `bytes`, which cannot change.
    fn run<T: Send>(&self, py: Python<'_>, work: impl Send + FnOnce() -> Result<T, Error>) -> PyResult<T> {
        py.detach(work).map_err(|error| self.exception(error))
    }

    fn exception(&self, error: Error) -> PyErr {
        exception(self.name.iter().fold(error, Error::in_input))
    }
}

/// The builtins, as JSON.
#[pyfunction]
fn builtins() -> String {
    json!(spirv_translate::builtins()).to_string()
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Target>()?;
    module.add_class::<Translator>()?;
    module.add_function(wrap_pyfunction!(builtins, module)?)
}
