//! How an LLMClient comes to use an extension.

use crate::yaml::write;

/// What to add to a manifest that exists.
pub fn client_lines(slug: &str) -> String {
    format!("spec:\n  extensions:\n    - {}\n", write(slug))
}

pub fn client_manifest(slug: &str, display_name: &str) -> String {
    let name = write(&format!("{}_chat", slug.replace('-', "_")));
    let description = write(&format!("A chat that can use {display_name}."));
    format!(
        "\
apiVersion: smarter.sh/v1
kind: LLMClient
metadata:
  name: {name}
  description: {description}
  version: 0.1.0
{}  config:
    prompt:
      provider: openai
      defaultModel: gpt-6-luna
      defaultSystemRole: Use your tools rather than guess.
",
        client_lines(slug)
    )
}
