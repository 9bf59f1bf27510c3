"""Builds one class in every layout that `judge grade` reads."""

import io
import zipfile

from support import write_files

TIME = "2026-03-02-09-15-00"
# How each layout names a student's file: (id, name, file, position in the download) -> entry
LAYOUTS = {
    "canvas": lambda id, name, file, n: f"{name.lower().replace(' ', '')}_{id}_{50000 + n}_{file}",
    "moodle-flat": lambda id, name, file, n: f"{name}_{id}_assignsubmission_file_{file}",
    "moodle-folders": lambda id, name, file, n: f"{name}_{id}_assignsubmission_file_/{file}",
    "moodle-new": lambda id, name, file, n: f"{name}_{id}_assignsubmission_file/{file}",
    "blackboard": lambda id, name, file, n: f"Home_work 1_{id}_attempt_{TIME}_{file}",
    "folders": lambda id, name, file, n: f"{id}/{file}",
    "files": lambda id, name, file, n: f"{id}.{file.rpartition('.')[2]}",
}


def laid_out(layout, students):
    """`students` maps (id, name) to {file: text}."""
    files = [(*who, file, text) for who, sent in students.items() for file, text in sent.items()]
    return {LAYOUTS[layout](id, name, file, n): text for n, (id, name, file, text) in enumerate(files)}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def save(path, files):
    """Writes a zip if the path ends in .zip, and otherwise a folder."""
    if path.suffix == ".zip":
        path.write_bytes(zipped(files))
        return path
    return write_files(path, files)
