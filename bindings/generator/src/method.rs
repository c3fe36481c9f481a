//! A C function as a method of a class: what each of its parameters is for.

use heck::ToSnakeCase;

use crate::header::{Declaration, Header, Variable};

/// Integers with these names, or that start with `is_`, are flags.
const FLAGS: [&str; 5] = ["one_way", "done", "reachable", "clear", "visible"];

/// Beside those whose names end in `Options`, these structs may be null for the defaults.
const OPTIONAL: [&str; 5] = ["WwMover", "WwPlacement", "WwSpawn", "WwLayout", "WwBakeRequest"];

/// Arrays with these names are usually empty.
const OPTIONAL_ARRAYS: [&str; 2] = ["holes", "reachable_from"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role<'a> {
    /// The handle of the object that the method is called on.
    This,
    /// Another object's handle.
    Object,
    Value,
    Flag,
    /// A struct that starts with its size, and may be left out.
    Optional,
    /// One that may not.
    Required,
    Array,
    Text,
    /// The length of this array.
    CountOf(&'a str),
    /// The size of a record of this type.
    SizeOf(&'a str),
    /// The handle of the object that a constructor makes.
    Made,
    Output,
    /// An output that starts with its size, which the caller sets.
    SizedOutput,
    FlagOutput,
    /// An output for each item of the array with this name, or as many as the value with this name says.
    OutputEach(&'a str),
    /// An array to fill with however many records there are. The next two go with it.
    List,
    Capacity,
    ListCount,
    /// How many events were lost.
    Dropped,
}

#[derive(Clone, Copy)]
pub struct Parameter<'a> {
    /// Without `out_`.
    pub name: &'a str,
    /// Without `const` or `*`.
    pub kind: &'a str,
    pub role: Role<'a>,
}

pub struct Method<'a> {
    pub function: &'a Declaration,
    /// The handle of its class.
    pub class: &'a Declaration,
    /// The function's name after `ww_<class>_`.
    pub verb: &'a str,
    pub parameters: Vec<Parameter<'a>>,
    /// Pairs of arrays that share one count.
    pub equal_lengths: Vec<[&'a str; 2]>,
}

impl Header {
    /// The methods of a handle's class, in the header's order. Destructors are left out.
    pub(crate) fn methods_of<'a>(&'a self, class: &'a Declaration) -> Vec<Method<'a>> {
        let prefix = function_prefix(class);
        let method = |function: &'a Declaration| {
            let verb = function.name.strip_prefix(&prefix)?;
            (verb != "destroy" && !verb.ends_with("init")).then(|| Method::new(self, class, function, verb))
        };
        self.functions.iter().filter_map(method).collect()
    }

    pub(crate) fn methods(&self) -> impl Iterator<Item = Method<'_>> {
        self.handles().flat_map(|class| self.methods_of(class))
    }
}

/// `ww_grid_` for `WwGrid`.
pub fn function_prefix(class: &Declaration) -> String {
    class.name.to_snake_case() + "_"
}

fn is_flag(name: &str) -> bool {
    name.starts_with("is_") || FLAGS.contains(&name)
}

pub fn is_count(name: &str) -> bool {
    name.ends_with("count") || name == "length"
}

impl Parameter<'_> {
    pub fn is_single_output(&self) -> bool {
        matches!(self.role, Role::Output | Role::SizedOutput | Role::FlagOutput)
    }

    pub fn is_optional_array(&self) -> bool {
        self.role == Role::Array && OPTIONAL_ARRAYS.contains(&self.name)
    }

    /// Whether a caller may do without this output for each item.
    pub fn is_optional_output(&self) -> bool {
        matches!(self.role, Role::OutputEach(_)) && self.name == "ids"
    }
}

impl<'a> Method<'a> {
    fn new(header: &'a Header, class: &'a Declaration, function: &'a Declaration, verb: &'a str) -> Self {
        let mut method = Self { function, class, verb, parameters: Vec::new(), equal_lengths: Vec::new() };
        for variable in &function.members {
            let (name, role) = match variable.name.strip_prefix("out_") {
                Some(name) => (name, method.output_role(header, variable, name)),
                None => (&variable.name[..], method.input_role(header, variable)),
            };
            if let (Role::CountOf(first), [_, others @ ..]) = (role, &method.uncounted_arrays()[..]) {
                method.equal_lengths.extend(others.iter().map(|&other| [first, other]));
            }
            method.parameters.push(Parameter { name, kind: variable.base(), role });
        }
        method
    }

    /// The arrays since the last count.
    fn uncounted_arrays(&self) -> Vec<&'a str> {
        let recent = self.parameters.rsplit(|parameter| matches!(parameter.role, Role::CountOf(_))).next();
        let arrays =
            recent.into_iter().flatten().filter(|parameter| matches!(parameter.role, Role::Array | Role::Text));
        arrays.map(|array| array.name).collect()
    }

    fn input_role(&self, header: &Header, variable: &'a Variable) -> Role<'a> {
        let record = header.find_struct(variable.base());
        let name = &variable.name[..];
        if record.is_some_and(Declaration::is_handle) {
            let is_own = self.parameters.is_empty() && variable.kind == self.class.name;
            return if is_own { Role::This } else { Role::Object };
        }
        let has_stride = self.function.members.get(self.parameters.len() + 1).is_some_and(|next| next.name == "stride");
        if record.is_some_and(Declaration::is_sized) && !has_stride {
            let is_optional = variable.base().ends_with("Options") || OPTIONAL.contains(&variable.base());
            return if is_optional { Role::Optional } else { Role::Required };
        }
        if variable.is_pointer() {
            return if variable.base() == "char" { Role::Text } else { Role::Array };
        }
        match (name, self.parameters.last(), self.uncounted_arrays().first()) {
            ("stride" | "size", Some(records), _) => Role::SizeOf(records.kind),
            ("capacity", ..) => Role::Capacity,
            (_, _, Some(array)) if is_count(name) => Role::CountOf(array),
            _ if is_flag(name) => Role::Flag,
            _ => Role::Value,
        }
    }

    fn output_role(&self, header: &Header, variable: &Variable, name: &str) -> Role<'a> {
        let record = header.find_struct(variable.base());
        let members = &self.function.members;
        let is_only_output = members.iter().filter(|member| member.name.starts_with("out_")).count() == 1;
        let last_count = self.parameters.iter().rfind(|parameter| is_count(parameter.name));
        match (name, last_count) {
            _ if record.is_some_and(Declaration::is_handle) => Role::Made,
            ("count", _) => Role::ListCount,
            ("dropped", _) => Role::Dropped,
            ("id", _) => Role::Output,
            _ if members.iter().any(|member| member.name == "capacity") => Role::List,
            (_, Some(&Parameter { role: Role::CountOf(array), .. })) if is_only_output => Role::OutputEach(array),
            (_, Some(count)) if is_only_output => Role::OutputEach(count.name),
            _ if record.is_some_and(Declaration::is_sized) => Role::SizedOutput,
            _ if is_flag(name) => Role::FlagOutput,
            _ => Role::Output,
        }
    }

    pub fn with_role(&self, role: Role) -> Option<&Parameter<'a>> {
        self.parameters.iter().find(|parameter| parameter.role == role)
    }

    pub fn is_constructor(&self) -> bool {
        self.with_role(Role::Made).is_some()
    }

    /// The output that a wrapper returns.
    pub fn result(&self) -> Option<&Parameter<'a>> {
        self.parameters.iter().find(|parameter| parameter.is_single_output())
    }

    pub fn is_result(&self, parameter: &Parameter) -> bool {
        self.result().is_some_and(|result| result.name == parameter.name && parameter.is_single_output())
    }

    pub fn is_array(&self, name: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.name == name && parameter.role == Role::Array)
    }
}

/// A parameter list in which a default is kept only where all later parameters have one too.
pub fn with_trailing_defaults(parameters: Vec<(String, Option<&str>)>) -> Vec<String> {
    let required = parameters.iter().rposition(|(_, default)| default.is_none()).map_or(0, |last| last + 1);
    let write = |(place, (parameter, default)): (usize, (String, Option<&str>))| match default {
        Some(default) if place >= required => format!("{parameter} = {default}"),
        _ => parameter,
    };
    parameters.into_iter().enumerate().map(write).collect()
}
