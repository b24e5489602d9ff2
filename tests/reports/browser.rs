//! The pages, with words and tags that would be markup if they were not escaped.

use std::process::Command;

use crate::common::Scratch;

const PAGES: [&str; 3] = ["train.html", "eval.html", "out/report.html"];

fn with_pages() -> Scratch {
    let scratch = Scratch::with_sample();
    for name in ["seed.tagged", "test.tagged"] {
        let hostile = scratch
            .read(name)
            .replace("\tNN\n", "\t\"><img>\n")
            .replace("the\t", "<script>alert(1)</script>\t");
        scratch.write(&format!("<img>{name}"), hostile);
    }
    scratch.stderr("train --seed <img>seed.tagged --reestimate raw.txt --eval <img>test.tagged --recipe paper --iterations 3 --keep last --report train.html");
    scratch.stderr("eval <img>test.tagged --report eval.html");
    scratch.stderr("experiment <img>seed.tagged --out out --iterations 2");
    scratch
}

#[test]
fn pages_hold_users_text_as_text_and_refer_to_nothing() {
    let scratch = with_pages();
    for name in PAGES {
        let page = scratch.read(name);
        assert!(page.contains("&#x27;&lt;img&gt;") && page.contains("<pre>hmmtag "), "{name}");
        for markup in ["<script", "<img", "src=", "href=", "url(", "NaN"] {
            assert!(!page.contains(markup), "{name} has {markup}");
        }
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs chromium"]
fn a_browser_builds_the_pages_as_meant() {
    use std::os::unix::fs::MetadataExt;
    let scratch = with_pages();
    let is_root = scratch.path("eval.html").metadata().unwrap().uid() == 0;
    for (name, pictures, heat_maps) in [(PAGES[0], 3, 1), (PAGES[1], 0, 1), (PAGES[2], 6, 0)] {
        let output = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".into()))
            .args([
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-sync",
            ])
            .args(["--disable-background-networking", "--disable-component-update", "--dump-dom"])
            .args(is_root.then_some("--no-sandbox"))
            .arg(format!("--user-data-dir={}", scratch.path("profile").display()))
            .arg(format!("file://{}", scratch.path(name).display()))
            .output()
            .expect("chromium is on PATH, or CHROMIUM names it");
        let document = String::from_utf8(output.stdout).unwrap();
        assert!(
            document.contains("<h2>How this page was made</h2>"),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        assert_eq!(document.matches("<svg").count(), pictures, "{name}");
        assert_eq!(document.matches("<table class=\"heat\">").count(), heat_maps, "{name}");
        assert!(!document.contains("<script") && document.contains("&lt;img&gt;"), "{name}");
    }
}
