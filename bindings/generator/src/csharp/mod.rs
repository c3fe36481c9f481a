//! The files of `bindings/csharp/Wendway/Generated`.

mod classes;
mod code;
mod names;
mod records;

pub(crate) use self::classes::is_written_by_hand;
use self::code::Code;
pub(crate) use self::names::type_name;
use crate::header::Header;

/// Each file's name and text.
pub fn write(header: &Header) -> Vec<(String, String)> {
    let file = |name: &str, code: Code| (format!("{name}.cs"), code.finish());
    let classes = header.handles().map(|class| file(type_name(&class.name), classes::class(header, class)));
    classes.chain([file("Enums", records::enums(header)), file("Records", records::structs(header))]).collect()
}
