#![no_main]

use ungar_lattice::io::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ungar_fuzz::check(bytes, &[Some(Format::Matrix)]);
    ungar_fuzz::check_table(bytes);
});
