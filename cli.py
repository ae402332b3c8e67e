"""The `raytree` command. Each command parses, calls one function and prints."""

# Commands import what they need, so that help and completion answer at once.
import atexit
import gc
import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from framework.core.errors import counted
from framework.run.console import prepare_console, reported, show
from framework.run.options import check_seed, option, run_options, with_run_options
from framework.tools.terminal import (
    columns,
    pick_recent,
    scripts_kept_off_stdout,
    show_diff,
    show_outcome,
    show_report,
)
from framework.tools.words import (
    Commands,
    assignments,
    box_values,
    complete_scene,
    complete_type,
    parse_region,
)

app = typer.Typer(
    cls=Commands,
    help="A Godot-style scene tree for 2D games. REF is file.json#name, file.json, or a bare name.",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


REF = typer.Argument(metavar="REF", help="A scene or set.", autocompletion=complete_scene)
Scene = Annotated[str, REF]
AsJson = Annotated[bool, option("--json", "Print JSON.")]
Paths = Annotated[
    list[Path] | None, typer.Argument(help="Files or folders; by default the project.")
]
DryRun = Annotated[bool, option("--dry-run", "Print the change as a diff, and write nothing.")]


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    prepare_console(context)
    if context.invoked_subcommand is None:
        print(context.get_help())
    elif context.invoked_subcommand not in ("play", "open"):  # a game's own objects may need ending
        atexit.register(gc.freeze)  # or Python would walk all that was loaded, only to leave


@app.command()
@with_run_options
def play(**options: Any) -> None:
    """Run the project's main scene, or else the shipped game."""
    from framework.tools import playing

    how = run_options(**options)
    with reported():
        status = playing.play(how)
    raise typer.Exit(status)


@app.command("open")
@with_run_options
def open_scene(ref: Annotated[str | None, REF] = None, **options: Any) -> None:
    """Run a scene or set, or pick a recent one."""
    from framework.tools import playing

    how, ref = run_options(**options), ref or pick_recent()
    with reported():
        status = playing.open_scene(ref, how)
    raise typer.Exit(status)


@app.command("list")
def list_scenes(
    path: Annotated[
        str | None, typer.Argument(help="A file or folder; by default the project.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the project's scenes and sets."""
    from framework.tools import listing

    with reported():
        rows, problems = listing.list_scenes(None if path is None else Path(path))
    table = [(row["ref"], listing.remark(row)) for row in rows]
    show([json.dumps(rows)] if as_json else columns(table))
    show(problems or ([] if rows else ["There are no scenes here."]), err=True)
    raise typer.Exit(bool(problems))


@app.command()
def recent(as_json: AsJson = False) -> None:
    """List what was opened lately, newest first."""
    from framework.tools.recent import recent_scenes

    with reported():
        references = recent_scenes()
    show([json.dumps([{"ref": ref} for ref in references])] if as_json else references)


@app.command()
def tree(ref: Scene) -> None:
    """Show a scene's nodes, with instances and wiring."""
    from framework.tools.references import find_scene
    from framework.tools.tree_view import tree_lines

    with scripts_kept_off_stdout():
        lines = tree_lines(find_scene(ref))
    show(lines)


@app.command()
def types(
    name: Annotated[
        str | None,
        typer.Argument(help="A built-in name, or module:Class.", autocompletion=complete_type),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the node types, or describe any name that scripts can use."""
    from framework.scene.loading import current_project
    from framework.tools import type_docs

    with scripts_kept_off_stdout():
        project = current_project()
        info: Any = type_docs.describe(project, name) if name else type_docs.summaries(project)
    if as_json:
        show([json.dumps(info)])
    elif name:
        show(type_docs.detail_lines(info))
    else:
        show(columns([(each["name"], each["description"]) for each in info]))


@app.command()
def check(
    paths: Paths = None,
    as_json: AsJson = False,
    watch: Annotated[bool, option("--watch", "Check again on each change, until Ctrl-C.")] = False,
    solve: Annotated[bool, option("--solve", "Also solve every level that has a goal.")] = False,
) -> None:
    """Report every problem in the scene files."""
    from framework.tools import rechecking

    def with_levels(report: Any) -> Any:
        if solve:
            from framework.tools.solving.commands import check_levels

            report, lines = check_levels(paths or [], report)
            show(lines, err=True)
        return report

    if not watch:
        with scripts_kept_off_stdout():
            report = with_levels(rechecking.check(paths or []))
        raise typer.Exit(show_report(report, as_json))
    reports = rechecking.check_on_changes(paths or [])
    with suppress(KeyboardInterrupt):
        while True:
            with scripts_kept_off_stdout():
                report = with_levels(next(reports))
            show_report(report, as_json)


@app.command()
def solve(
    ref: Scene,
    out: Annotated[Path | None, option("--out", "The input file to write.", "INPUT.json")] = None,
    players: Annotated[int, option("--players", "How many play.", "N", min=1, max=16)] = 1,
    picture: Annotated[Path | None, option("--picture", "Draw the route and area.", "PNG")] = None,
    seconds: Annotated[float, option("--time", "Give up then; by default 120.", "SECONDS")] = 120,
    seed: Annotated[int, option("--seed", "Seed the game's chance.", "N", callback=check_seed)] = 0,
) -> None:
    """Find inputs that reach the Goal; exit 1 if none are found."""
    if not 0 < seconds < 1e9:
        raise typer.BadParameter("expected a number of seconds above 0", param_hint="--time")
    with scripts_kept_off_stdout():
        from framework.tools.solving.commands import solve_scene

        solution = solve_scene(ref, out, picture, players, seconds, seed)
    show(solution.describe())
    raise typer.Exit(not solution)


@app.command()
def render(
    ref: Scene,
    out: Annotated[Path, option("--out", "The picture to write.", "PNG")],
    region: Annotated[str | None, option("--region", "Only this part.", "X,Y,W,H")] = None,
    debug: Annotated[bool, option("--debug", "Add collision shapes and wires.")] = False,
    hud: Annotated[bool, option("--hud", "Also draw the layers that are fixed on screen.")] = False,
) -> None:
    """Draw a whole scene at 1:1, on transparency."""
    part = None if region is None else parse_region(region)
    with scripts_kept_off_stdout():
        from framework.tools import rendering
        from framework.tools.references import find_scene

        x, y, width, height = map(int, rendering.render(find_scene(ref), out, part, debug, hud))
    show([f"Wrote {out}: {width} x {height} pixels, from {x},{y}."], err=True)


@app.command()
def edit(ref: Annotated[str | None, REF] = None) -> None:
    """Open the visual editor, on a scene or set if one is named. A missing file is started."""
    from framework.editor import launch

    with reported():
        launch.edit(ref)


NodeName = Annotated[str, typer.Argument(metavar="NODE", help="A path, or a unique name.")]
Values = Annotated[
    list[str] | None,
    typer.Argument(metavar="[KEY=VALUE]...", help="Properties. A value is JSON, X,Y or bare text."),
]
Parent = Annotated[str | None, option("--parent", "Put it under this node.", "NODE")]
BoxName = Annotated[str, option("--name", "The node to add or change.", "N")]
Size = Annotated[str | None, option("--size", "Its width and height.", "WxH")]
At = Annotated[str | None, option("--at", "Its top left, in its parent.", "X,Y")]
Preview = Annotated[Path | None, option("--preview", "Draw the changed scene.", "PNG")]


def edit_nodes(ref: str, dry_run: bool, action: str, *arguments: object) -> None:
    """Apply the function of that name in `editing.nodes`."""
    from framework.tools.editing import nodes, session

    change, create = getattr(nodes, action), action == "add"
    show_outcome(lambda: session.edit_scene(ref, dry_run, create, change, *arguments))


@app.command()
def ninetile(
    ref: Scene,
    name: BoxName,
    values: Values = None,
    style: Annotated[str | None, option("--style", "stone, timber or your own.", "REF")] = None,
    size: Size = None,
    at: At = None,
    collision: Annotated[
        str | None, option("--collision", "solid, one_way or none.", "HOW")
    ] = None,
    on: Annotated[list[str] | None, option("--with", "Switch an extra on.", "NAME")] = None,
    off: Annotated[list[str] | None, option("--without", "Switch an extra off.", "NAME")] = None,
    seed: Annotated[int | None, option("--seed", "Choose among the variants.", "N")] = None,
    parent: Parent = None,
    preview: Preview = None,
    dry_run: DryRun = False,
) -> None:
    """Add or change a nine-tile platform."""
    from framework.tools.editing import boxes

    if both := sorted(set(on or ()) & set(off or ())):
        raise typer.BadParameter(f"{both[0]!r} is given to both --with and --without")
    how = collision and collision.replace("-", "_")
    given = box_values(values, size, at, collision=how, seed=seed)
    box = boxes.Box(ref, name, parent, given, preview, dry_run)
    show_outcome(lambda: boxes.ninetile(box, style, on or (), off or ()))


@app.command()
def waterfall(
    ref: Scene,
    name: BoxName,
    values: Values = None,
    kind: Annotated[
        str | None, option("--kind", "water, lava, updraft, frozen or your own scene.", "K")
    ] = None,
    size: Size = None,
    at: At = None,
    to_floor: Annotated[bool, option("--to-floor", "Reach down to the ground.")] = False,
    parent: Parent = None,
    preview: Preview = None,
    dry_run: DryRun = False,
) -> None:
    """Add or change a waterfall."""
    from framework.tools.editing import boxes

    box = boxes.Box(ref, name, parent, box_values(values, size, at), preview, dry_run)
    show_outcome(lambda: boxes.waterfall(box, kind, to_floor))


@app.command()
def add(
    ref: Scene,
    source: Annotated[
        str,
        typer.Argument(
            metavar="TYPE_OR_REF", help="A type, or a scene.", autocompletion=complete_type
        ),
    ],
    values: Values = None,
    name: Annotated[str | None, option("--name", "By default, the type's or scene's.", "N")] = None,
    parent: Parent = None,
    dry_run: DryRun = False,
) -> None:
    """Add a node, and the file or scene if that is missing."""
    edit_nodes(ref, dry_run, "add", source, name, parent, assignments(values))


@app.command("set")
def set_values(
    ref: Scene,
    node: NodeName,
    values: Values = None,
    unset: Annotated[list[str] | None, option("--unset", "Revert a property.", "KEY")] = None,
    dry_run: DryRun = False,
) -> None:
    """Set a node's properties; inside an instance, as overrides."""
    if not (values or unset):
        raise typer.BadParameter("expected KEY=VALUE, or --unset KEY")
    edit_nodes(ref, dry_run, "set_values", node, assignments(values), unset or ())


@app.command()
def remove(
    ref: Scene,
    node: NodeName,
    force: Annotated[bool, option("--force", "Also drop whatever refers to it.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Remove a node, or name what still refers to it."""
    edit_nodes(ref, dry_run, "remove", node, force)


@app.command()
def connect(
    ref: Scene,
    activator: Annotated[str, typer.Argument(help="A plate, a lever or another activator.")],
    listener: Annotated[str, typer.Argument(help="A door, a waterfall or another listener.")],
    method: Annotated[str | None, option("--method", "Call this method instead.", "NAME")] = None,
    signal: Annotated[
        str | None, option("--signal", "The signal for --method; by default, changed.", "NAME")
    ] = None,
    dry_run: DryRun = False,
) -> None:
    """Wire an activator to a listener, or a signal to a method."""
    if signal is not None and method is None:
        raise typer.BadParameter("it needs a --method to call", param_hint="--signal")
    edit_nodes(ref, dry_run, "connect", activator, listener, signal, method)


@app.command()
def rename(
    ref: Scene,
    node: NodeName,
    new: Annotated[str, typer.Argument(help="Its new name.")],
    dry_run: DryRun = False,
) -> None:
    """Rename a node, and repair every path to it."""
    edit_nodes(ref, dry_run, "rename", node, new)


@app.command()
def mv(
    old: Annotated[
        str, typer.Argument(help="A file, folder, scene, set, resource or module:Class.")
    ],
    new: Annotated[str, typer.Argument(help="Its new place or name.")],
    dry_run: DryRun = False,
) -> None:
    """Move a file or a scene, and repair every reference."""
    from framework.tools.editing import files

    show_outcome(lambda: files.move(old, new, dry_run))


@app.command()
def fmt(
    paths: Paths = None,
    only_check: Annotated[
        bool, option("--check", "List what would change; exit 1 if any.")
    ] = False,
    dry_run: DryRun = False,
) -> None:
    """Give scene files and project.json the canonical layout."""
    from framework.core.files import shown
    from framework.tools.editing.formatting import format_files

    write = not (only_check or dry_run)
    with reported():
        changed, problems, diff = format_files(paths or [], write, dry_run)
    show_diff(diff)
    show([] if dry_run else map(shown, changed))
    count = counted(len(changed), "file", "No")
    show([*problems, f"{count} {'laid out anew' if write else 'to lay out'}."], err=True)
    raise typer.Exit(bool(problems or (only_check and changed)))


@app.command()
def schema(
    out: Annotated[Path | None, option("--out", "Write it here instead.", "FILE")] = None,
) -> None:
    """Print a JSON Schema with the project's own types, for text editors."""
    from framework.core.files import write_atomically
    from framework.run.outputs import check_output
    from framework.scene.loading import current_project
    from framework.tools.schema import project_schema

    with scripts_kept_off_stdout():
        text = json.dumps(project_schema(current_project()))
        if out is not None:
            check_output(out)
            write_atomically(out, text.encode() + b"\n")
    show([text if out is None else f"Wrote {out}."], err=out is not None)


@app.command("import")
def import_file(
    source: Annotated[Path, typer.Argument(metavar="FILE", help="A map or a sprite sheet.")],
    out: Annotated[Path, option("--out", "The scene file to write.", "FILE.json")],
    dry_run: DryRun = False,
) -> None:
    """Turn a Tiled, LDtk or Aseprite file into a scene file."""
    with scripts_kept_off_stdout():
        from framework.tools import importing

        imported = importing.import_file(source, out, dry_run)
    show_diff(imported.diff if dry_run else "")
    show([*imported.summary.splitlines(), *imported.left_out], err=True)


@app.command()
def generate(
    out: Annotated[Path, option("--out", "The scene file to write.", "FILE.json")],
    seed: Annotated[
        int | None, option("--seed", "Which level; by default, any.", "N", callback=check_seed)
    ] = None,
    settings: Annotated[str | None, option("--settings", "A LevelSettings.", "REF")] = None,
    length: Annotated[str | None, option("--length", "Patterns; by default 20-24.", "N")] = None,
    difficulty: Annotated[
        str | None, option("--difficulty", "easy, medium, hard or insane.", "D")
    ] = None,
    theme: Annotated[
        str | None, option("--theme", "ramparts, cistern, spire or your own file.", "T")
    ] = None,
    players: Annotated[
        int | None, option("--players", "Let this many join; 0 adds no player.", "N")
    ] = None,
    no_enemies: Annotated[bool, option("--no-enemies", "Leave the enemies out.")] = False,
    preview: Annotated[Path | None, option("--preview", "Draw the whole level.", "PNG")] = None,
    force: Annotated[bool, option("--force", "Replace a file that has been edited.")] = False,
) -> None:
    """Write a whole level, playable as it is."""
    with scripts_kept_off_stdout():
        from framework.tools import generating

        chosen = generating.choose(settings, length, difficulty, theme, players, no_enemies)
        lines = generating.write_level(out, seed, chosen, preview, force)
    show(lines, err=True)


@app.command()
def export(
    out: Annotated[Path, option("--out", "Where to put the folder and its archive.", "DIR")],
    include: Annotated[
        list[str] | None, option("--include", "Also ship these files, or this module.", "GLOB")
    ] = None,
    exclude: Annotated[list[str] | None, option("--exclude", "Leave these out.", "GLOB")] = None,
    dry_run: Annotated[bool, option("--dry-run", "List the files, and build nothing.")] = False,
) -> None:
    """Package the project as a game that runs without Python."""
    with scripts_kept_off_stdout():
        from framework.tools import exporting

        paths, notes = exporting.export(out, include or [], exclude or [], dry_run)
    show(notes, err=True)
    show(paths)


@app.command()
def new(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to put it.")]) -> None:
    """Start a small project that plays at once."""
    with scripts_kept_off_stdout():
        from framework.tools import starter

        lines = starter.create_project(folder)
    show(lines, err=True)


if __name__ == "__main__":
    app()
