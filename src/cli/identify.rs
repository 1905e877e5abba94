//! `lifescope identify`

use std::io::Write;

use anyhow::Result;

use super::args::{Common, Identify};
use crate::analysis::identify;
use crate::engine::Cancel;

pub fn run(args: &Identify, common: &Common, out: &mut dyn Write) -> Result<()> {
    let catalog = common.catalog(None)?;
    let pattern = super::source::announce(args.source.find(&catalog, common)?.0);
    let identity = identify(&pattern.world, args.generations, &catalog, common.options(), &Cancel::default());
    if args.json {
        return super::write_json(&identity, out);
    }
    Ok(identity.lines().iter().try_for_each(|line| writeln!(out, "{line}"))?)
}
