//! The built-in templates. Every value that they print is escaped.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment};
use serde::Serialize;

const TEMPLATES: [(&str, &str); 2] = [
    ("page.html", include_str!("templates/page.html")),
    ("charts.svg", include_str!("templates/charts.svg")),
];

pub(super) fn render(name: &str, content: &impl Serialize) -> String {
    let rendered = || {
        let mut environment = Environment::new();
        environment.set_auto_escape_callback(|_| AutoEscape::Html);
        environment
            .set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        for (name, source) in TEMPLATES {
            environment.add_template(name, source)?;
        }
        environment.get_template(name)?.render(Serde(content))
    };
    rendered().expect("the built-in templates are sound")
}
