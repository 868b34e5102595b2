//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Makes the file at `path` hold what `fill` writes, or else leaves it as it was.
///
/// The bytes go to a temporary file beside it, which takes its place once they are all on disk.
/// A file that is replaced keeps its permissions, and a symbolic link to it stays a link. A pipe
/// or a device is written directly.
///
/// # Errors
/// The first error from `fill` or from the system.
///
/// # Examples
/// ```
/// use ungar_lattice::io::write_whole;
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
#[doc(alias = "atomic")]
pub fn write_whole(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = path.as_ref();
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|data| !data.is_file()) {
        return fill_file(&File::create(path)?, fill);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    // Opened by hand, the file has the usual permissions, and errors do not give its random name.
    let temporary = tempfile::Builder::new()
        .prefix(".ungar-")
        .make_in(folder.unwrap_or(Path::new(".")), |path| {
            File::create_new(path)
        })?;
    if let Some(data) = existing {
        temporary.as_file().set_permissions(data.permissions())?;
    }
    fill_file(temporary.as_file(), fill)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    Ok(())
}

fn fill_file(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out)?;
    out.flush()
}
