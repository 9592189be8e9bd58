# One folder with the window, the command line and the packs: `pyinstaller build.spec`. See docs/install.md.
import sys

sys.path.insert(0, SPECPATH)

from installers import contents, folder, icons, macos, notices, product

icons.draw_all()

analysis = Analysis(
    [product.ENTRY_POINT],
    pathex=[str(package.parent) for package in product.PACKAGES],
    hiddenimports=contents.modules(),
    datas=contents.data(),
    excludes=contents.excluded_modules(),
    hookspath=[str(product.INSTALLERS / "hooks")],
    runtime_hooks=[str(product.INSTALLERS / "hooks" / "at_start.py")],
)
analysis.exclude_system_libraries(list(notices.SYSTEM_LIBRARIES))
scripts, binaries, data = map(contents.without_unused, (analysis.scripts, analysis.binaries, analysis.datas))
data += [(paper.name, str(paper), "DATA") for paper in notices.write(scripts + analysis.pure + binaries, data)]
modules = PYZ(analysis.pure)


def executable(name, console):
    return EXE(
        modules,
        scripts,
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=name,
        console=console,
        icon={"win32": str(icons.ICO), "darwin": str(icons.ICNS)}.get(sys.platform),
        disable_windowed_traceback=True,  # A traceback could quote patient data.
        upx=False,
    )


# Only Windows makes a program choose between a console and a window.
executables = [executable(product.COMMAND, console=sys.platform != "darwin")]
if sys.platform == "win32":
    executables.append(executable(product.WINDOWED_COMMAND, console=False))

result = COLLECT(*executables, binaries, data, name=product.COMMAND, upx=False)
if sys.platform == "darwin":
    result = BUNDLE(
        result,
        name=product.APP.name,
        icon=str(icons.ICNS),
        bundle_identifier=macos.IDENTIFIER,
        version=product.VERSION,
        info_plist=macos.INFO,
    )
folder.finish(result.name)
