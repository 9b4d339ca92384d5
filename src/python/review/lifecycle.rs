//! The class whose hooks Smarter calls when the extension is installed, enabled and so on.

use super::methods::{check_creation, check_method};
use super::paths::{Paths, Role};
use crate::finding::rules::code as rules;
use crate::finding::spelling;
use crate::platform::Hook;
use crate::python::problem::list;
use crate::python::reader::Reader;
use crate::python::values::{Class, Member};

const MOMENTS: [&str; 5] = ["install", "upgrade", "enable", "disable", "uninstall"];

pub fn check<'a>(reader: &mut Reader<'a>, class: &'a Class<'a>, paths: &mut Paths<'a>) {
    check_creation(reader, class, paths);
    let hooks = Hook::ALL.map(Hook::name);
    for hook in hooks {
        if let Member::Own(method) = class.member(hook) {
            check_method(reader, class, method, &[Some(Role::LifecycleContext)], &rules::HOOK_SIGNATURE, paths);
        }
    }
    for (name, binding) in class.lineage().flat_map(|it| it.frame.scope.bindings()) {
        let is_stray = binding.value.inner_function().is_some()
            && !name.starts_with('_')
            && !hooks.contains(&name)
            && !paths.reads_attribute(name);
        let meant = spelling::meant(name, &hooks).map(|hook| format!("Did you mean `{hook}`?"));
        let sounds_like_hook = MOMENTS.iter().any(|moment| name.split('_').any(|word| word.starts_with(moment)));
        if is_stray && (meant.is_some() || sounds_like_hook) {
            let help = meant.unwrap_or_else(|| format!("The hooks are {}.", list(hooks)));
            let message = format!("Smarter never calls `{name}`, which is no hook.");
            reader.report(binding.site.finding(&rules::HOOK_MISSPELLED, message, help));
        }
    }
}
