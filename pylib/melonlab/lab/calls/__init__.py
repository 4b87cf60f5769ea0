"""What the page may call. ``scene.open`` is the function ``open`` of the module ``scene``.

A call is any public function defined in one of these modules. It takes the lab's Session and keyword
arguments, and returns TypedDicts, lists, plain values, numpy arrays or bytes. An argument annotated as
``bytes`` (one at most) arrives as an attachment. A generator is a *stream*: it is advanced in short slices,
the page sees the latest value of each slice, and it can be cancelled between them.
"""
