//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Makes the file at `path` hold what `fill` writes, or else leaves it as it was.
///
/// The bytes go to a temporary file beside it, which takes its place once they are all on disk.
/// A file that is replaced keeps its permissions, and a symbolic link to it stays a link.
///
/// # Errors
/// The first error from `fill` or from the system. A folder, a device or a read-only file at
/// `path` is refused.
///
/// # Examples
/// ```
/// # use ungar_internal::files::write_whole;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("counts.txt");
/// write_whole(&path, |out| writeln!(out, "1 1 3 7 29"))?;
///
/// let failed = write_whole(&path, |out| {
///     write!(out, "1 1")?;
///     Err(std::io::Error::other("interrupted"))
/// });
/// assert!(failed.is_err());
/// assert_eq!(std::fs::read_to_string(&path)?, "1 1 3 7 29\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_whole(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let (draft, target) = draft_beside(path.as_ref())?;
    if let Ok(replaced) = fs::metadata(&target) {
        unless_unsupported(draft.as_file().set_permissions(replaced.permissions()))?;
    }
    let mut out = BufWriter::new(draft.as_file());
    fill(&mut out)?;
    flush_to_disk(out.into_inner()?)?;
    draft.persist(target)?;
    Ok(())
}

/// Checks that [`write_whole`] could write to `path` now, and leaves no trace. Call it before a
/// long job. It cannot tell whether the disk will have room.
///
/// # Errors
/// As for [`write_whole`].
pub fn check_writable(path: impl AsRef<Path>) -> io::Result<()> {
    draft_beside(path.as_ref()).map(drop)
}

/// Waits until what has been written to `file` is on disk. A file system that has no such call, as an
/// SMB share on a Mac has not, is trusted to keep it.
///
/// # Errors
/// Any other error from the system.
pub fn flush_to_disk(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_data())
}

fn unless_unsupported(result: io::Result<()>) -> io::Result<()> {
    #[cfg(unix)]
    const CODES: [i32; 2] = [libc::ENOTSUP, libc::ENOTTY];
    #[cfg(not(unix))]
    const CODES: [i32; 0] = [];
    result.or_else(|error| {
        let is_unsupported = matches!(
            error.kind(),
            ErrorKind::Unsupported | ErrorKind::InvalidInput
        ) || error
            .raw_os_error()
            .is_some_and(|code| CODES.contains(&code));
        if is_unsupported { Ok(()) } else { Err(error) }
    })
}

/// Returns a temporary file, and the path to which it can be renamed in order to appear at `path`.
fn draft_beside(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let not_a_file = || io::Error::new(ErrorKind::InvalidInput, "it does not name a regular file");
    let target = match fs::metadata(path) {
        Ok(found) if !found.is_file() => return Err(not_a_file()),
        Ok(found) if found.permissions().readonly() => {
            return Err(ErrorKind::PermissionDenied.into());
        }
        // Write through a symbolic link, instead of replacing it.
        Ok(_) => fs::canonicalize(path)?,
        Err(error) if error.kind() == ErrorKind::NotFound => std::path::absolute(path)?,
        Err(error) => return Err(error),
    };
    // The parser of paths overlooks a final `/` or `/.`, but renaming does not.
    let ends_path = |name: &std::ffi::OsStr| {
        path.as_os_str()
            .as_encoded_bytes()
            .ends_with(name.as_encoded_bytes())
    };
    let directory = target
        .parent()
        .filter(|_| path.file_name().is_some_and(ends_path));
    // Created this way, the file gets the usual permissions, not those of a private one.
    let draft = tempfile::Builder::new()
        .prefix(".ungar-")
        .make_in(directory.ok_or_else(not_a_file)?, |draft| {
            File::create_new(draft)
        })?;
    Ok((draft, target))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_a_missing_call_is_forgiven() {
        let outcome = |code| unless_unsupported(Err(io::Error::from_raw_os_error(code))).is_ok();
        assert!([libc::ENOTSUP, libc::EOPNOTSUPP, libc::EINVAL].map(outcome) == [true; 3]);
        assert!([libc::EIO, libc::ENOSPC, libc::EDQUOT].map(outcome) == [false; 3]);

        let pipe = File::from(std::os::fd::OwnedFd::from(io::pipe().unwrap().1));
        assert!(pipe.sync_data().is_err() && flush_to_disk(&pipe).is_ok());
    }
}
