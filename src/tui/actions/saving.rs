//! Saves, which run one after another in the order asked.

use std::path::PathBuf;

use super::loading;
use crate::catalog::add_to_file;
use crate::life::{Rect, Share, World};
use crate::pattern::{Destination, Error, Pattern};
use crate::render::{Film, FilmFile, Take};
use crate::tui::app::{App, Deed};
use crate::tui::document::Revision;
use crate::tui::jobs::Lane;

/// `write` returns what to do once it is done. `revision` is the drawing that it keeps, if any.
fn save(
    app: &mut App,
    revision: Option<Revision>,
    write: impl FnOnce() -> Result<Deed, Error> + Send + 'static,
) {
    app.inform("Saving...");
    app.pending.since = Some(app.now);
    let job = app.jobs.start(Lane::Save, move |_| -> Deed {
        match write() {
            Ok(deed) => {
                revision.iter().for_each(Revision::mark_saved);
                deed
            }
            Err(error) => Box::new(move |app| {
                app.pending.failure = Some(error.to_string());
                app.complain(error);
            }),
        }
    });
    app.pending.saves.push_back(job);
}

pub fn to_file(app: &mut App, pattern: Pattern, revision: Option<Revision>, destination: Destination) {
    let memory = app.settings.options.memory;
    save(app, revision, move || {
        let warning = destination.save(&pattern, memory)?.map(|warning| format!(", but {warning}"));
        Ok(Box::new(move |app| {
            app.inform(format!("Saved to {}{}", destination.path().display(), warning.unwrap_or_default()));
            loading::remember_file(app, destination.path());
        }))
    });
}

/// Puts the pattern in the user's catalog, under its own name.
pub fn to_catalog(app: &mut App, pattern: Pattern, revision: Option<Revision>) {
    let path: Option<PathBuf> = app.settings.user_catalog.clone();
    save(app, revision, move || {
        let path = path.ok_or_else(|| Error::new("there is no configuration folder to keep a catalog in"))?;
        let entry = add_to_file(&path, &pattern)?;
        Ok(Box::new(move |app| {
            app.inform(format!("Saved as {:?} in {}", entry.name(), path.display()));
            if app.world().is_clone_of(&pattern.world) && app.document.revision.is_some() {
                app.document.saved_as = Some(entry.name().into());
            }
            app.library.insert(entry);
        }))
    });
}

pub fn to_picture(app: &mut App, world: World, cells: Rect, file: FilmFile) {
    let options = app.settings.options_for(Share::SideTask);
    let frames_per_second = app.playback.tempo.speed(world.generation()).frames_per_second;
    let take = Take { cell_size: None, frames_per_second, palette: app.stage.styles.theme.palette, options };
    let previous = app.document.previous.clone().filter(|_| world.is_clone_of(app.world()));
    save(app, None, move || {
        let film = match file {
            FilmFile::Png(_) => Film::still(world, previous, Some(cells)),
            FilmFile::Gif(_) => Film::animation(world, None, Some(cells), options)?,
        };
        film.save(&file, take, &|_| {})?;
        Ok(Box::new(move |app| app.inform(format!("Saved the picture to {}", file.path().display()))))
    });
}
