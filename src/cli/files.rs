//! Reads the input and writes the output, which appears whole or not at all.

use crate::failure::Failure;
#[cfg(target_os = "linux")]
use rustix::fs::{CWD, RenameFlags, renameat_with};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// How messages name an input.
pub fn name(path: &Path) -> String {
    if is_standard(path) { "<stdin>".into() } else { path.display().to_string() }
}

/// Reads a file, or standard input for `-`. An endless one is cut off where the library is sure to refuse it.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let most = spirv_translate::INPUT_LIMIT as u64;
    let mut bytes = Vec::new();
    let read = if is_standard(path) {
        io::stdin().lock().take(most + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| match file.metadata()?.len() {
            length if length > most => Err(io::ErrorKind::FileTooLarge.into()),
            length => {
                bytes.reserve_exact(length as usize);
                file.take(most + 1).read_to_end(&mut bytes)
            }
        })
    };
    read.map_err(|error| Failure::Read(name(path), error))?;
    Ok(bytes)
}

/// Refuses, before any work is done, to write binary output to a terminal.
pub fn check_binary_output(path: &Path) -> Result<(), Failure> {
    if is_standard(path) && io::stdout().is_terminal() {
        return Err(Failure::usage("the output is binary, and standard output is a terminal", "name a file with `-o`"));
    }
    Ok(())
}

/// Writes a file, or standard output for `-`.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    // Opened anew, it would not share its position with what else writes there.
    if is_standard(path) || path == Path::new("/dev/stdout") {
        return print(bytes);
    }
    replace(path, bytes).map_err(|error| Failure::Write(path.display().to_string(), error))
}

pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(bytes.as_ref()).and_then(|()| out.flush()).map_err(|error| Failure::Write("<stdout>".into(), error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device, a pipe or an open descriptor cannot be replaced, only written to.
    let is_descriptor = ["/dev/fd", "/dev/stdout", "/dev/stderr", "/proc"].iter().any(|place| path.starts_with(place));
    if is_descriptor || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return File::options().append(true).open(path)?.write_all(bytes);
    }
    // Writing past this limit would end the process, and leave the temporary file.
    #[cfg(target_os = "linux")]
    if rustix::process::getrlimit(rustix::process::Resource::Fsize)
        .current
        .is_some_and(|most| bytes.len() as u64 > most)
    {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    // Through a symbolic link, it is the file that is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let create = |temporary: &Path| File::options().write(true).create_new(true).open(temporary);
    let mut file = tempfile::Builder::new().prefix(".spirv-translate").make_in(folder, create)?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(metadata) = existing {
        file.as_file().set_permissions(metadata.permissions())?;
        // ext4 starts to write a file out when it is renamed over another, which takes as long as a small translation.
        // After an exchange, the old file goes with the temporary name.
        #[cfg(target_os = "linux")]
        if renameat_with(CWD, file.path(), CWD, &path, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}
