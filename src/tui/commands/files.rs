//! Asking what to open, and where to save.

use std::path::{MAIN_SEPARATOR, Path};

use crate::catalog::file_has;
use crate::life::World;
use crate::pattern::{About, Destination, Pattern, dropped_path};
use crate::render::FilmFile;
use crate::text::grouped;
use crate::tui::actions::{changing, editing, loading, saving};
use crate::tui::app::App;
use crate::tui::dialogs::prompt::{Prompt, Verdict, expanded};
use crate::tui::dialogs::question::Question;
use crate::tui::document::Revision;
use crate::tui::editor::Editor;
use crate::tui::library::Choice;

const WAYS_TO_SAVE: &str = "A plain name adds it to your own catalog. A file ends in .rle, .mc, .cells, .lif or .toml, and a picture of the view in .png or .gif.";

pub fn ask_open(app: &mut App) {
    let prompt =
        Prompt::new("Open", "The path of a pattern file. You can also drop one here.", |app, text| {
            let missing =
                if expanded(text).is_dir() { "is a folder; Tab lists what is in it" } else { "is not there" };
            let path = dropped_path(text).ok_or_else(|| format!("{text} {missing}"))?;
            loading::open(app, Choice::File(path));
            Ok(())
        });
    let offered = app.user.recovered.take().unwrap_or_default();
    prompt.for_path().ask_with(app, &offered.to_string_lossy(), None);
}

pub fn ask_save(app: &mut App) {
    if app.playback.is_playing() {
        app.playback.pause();
    }
    present_prompt(app).ask(app);
}

pub fn ask_save_drawing(app: &mut App) {
    drawing_prompt(app).ask(app);
}

fn has_been_run(app: &App) -> bool {
    app.document.revision.is_some() && app.document.drawing().generation() != app.world().generation()
}

fn present_prompt(app: &App) -> Prompt {
    let is_selection = app.editor.as_ref().and_then(Editor::selection).is_some();
    let what = if is_selection {
        "the selection".into()
    } else {
        format!("generation {}", grouped(app.world().generation()))
    };
    let prompt = Prompt::new("Save", format!("Saves {what}. {WAYS_TO_SAVE}"), |app, text| {
        save(app, editing::subject(app), text)
    })
    .for_path();
    let drawn = grouped(app.document.drawing().generation());
    if has_been_run(app) {
        prompt.or(format!("save the drawing (generation {drawn}) instead"), drawing_prompt)
    } else {
        prompt
    }
}

fn drawing_prompt(app: &App) -> Prompt {
    let advice = format!(
        "Saves the drawing, at generation {}. {WAYS_TO_SAVE}",
        grouped(app.document.drawing().generation())
    );
    let prompt =
        Prompt::new("Save", advice, |app, text| save(app, app.document.drawing().clone(), text)).for_path();
    let present = grouped(app.world().generation());
    if has_been_run(app) {
        prompt.or(format!("save generation {present} instead"), present_prompt)
    } else {
        prompt
    }
}

fn save(app: &mut App, world: World, text: &str) -> Verdict {
    let drawing = app.document.drawing();
    // A part of it, a generation before the last edit, or one after all has died, does not keep the drawing.
    let is_later =
        world.is_clone_of(app.world()) && world.generation() > drawing.generation() && world.population() > 0;
    let revision = app.document.revision.clone().filter(|_| world.is_clone_of(drawing) || is_later);
    let pattern = app.document.pattern(&world);
    if is_name(text) {
        let about =
            if app.document.revision.is_some() { About::named(text) } else { pattern.about.renamed(text) };
        save_by_name(app, Pattern { about, world }, revision);
        return Ok(());
    }
    let path = expanded(text);
    if let Ok(file) = FilmFile::new(path.clone()) {
        let cells = app.editor.as_ref().and_then(Editor::selection).unwrap_or(app.camera.viewport().cells());
        return write(app, &path, move |app| saving::to_picture(app, world, cells, file));
    }
    let destination = Destination::new(path.clone())
        .map_err(|error| format!("{error}; or for a picture, in .png or .gif"))?;
    write(app, &path, move |app| saving::to_file(app, pattern, revision, destination))
}

/// Whether what is typed is a name for the catalog, and not a path.
fn is_name(text: &str) -> bool {
    let has_ending = text
        .rsplit_once('.')
        .is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic) && !ending.contains(' '));
    !has_ending && !text.contains(['/', MAIN_SEPARATOR])
}

fn write(app: &mut App, path: &Path, deed: impl FnOnce(&mut App) + Send + 'static) -> Verdict {
    if !path.with_file_name(".").is_dir() {
        return Err("there is no such folder".into());
    }
    if path.exists() {
        confirm(app, &format!("{} already exists.", path.display()), deed);
    } else {
        deed(app);
    }
    Ok(())
}

/// Another view may have added the name since this one read the catalog, so the file is asked too.
fn save_by_name(app: &mut App, pattern: Pattern, revision: Option<Revision>) {
    let name = pattern.about.name().to_owned();
    let is_known = app.library.catalog.find(&name).is_some();
    let path = app.settings.user_catalog.clone();
    changing::in_job(app, move |_, _| {
        let is_taken = is_known || path.is_some_and(|path| file_has(&path, &name));
        let deed = move |app: &mut App| saving::to_catalog(app, pattern, revision);
        if is_taken {
            Box::new(move |app| confirm(app, &format!("{name:?} already exists in the catalog."), deed))
        } else {
            Box::new(deed)
        }
    });
}

fn confirm(app: &mut App, fact: &str, deed: impl FnOnce(&mut App) + Send + 'static) {
    app.open(Question::new("Overwrite?", &format!("{fact} Overwrite it? y or n")).answer(
        'y',
        "overwrite",
        deed,
    ));
}
