def test_each_kind_of_fault_is_noticed(tmp_path, open_page, faults):
    script = "<script>console.error('x'); alert('y'); missing()</script>"
    (tmp_path / "bad.html").write_text(f"<img src='other.png'>{script}")
    open_page("bad.html")
    kinds = {fault.split(":")[0] for fault in faults}
    assert kinds == {"console", "dialog", "exception", "request"}
    faults.clear()
