"""Write the fixtures with NumPy and SciPy. Run it in this folder."""

import numpy as np
import scipy.io
import scipy.sparse as sp

A = np.array([[0, 1, 2, 0], [1, 0, 0, 0], [2, 0, 0, 3], [0, 0, 3, 0.0]])
NAMES = np.array(["a", "bé", "c c", "d𝄞"])
XY = np.arange(8.0).reshape(4, 2)
LABELS = np.array([[5, 1], [5, np.nan], [7, 0], [7, 0]])


def cell(*items):
    out = np.empty(len(items), dtype=object)
    for i, item in enumerate(items):
        out[i] = item
    return out


def mat(name, **variables):
    scipy.io.savemat(name + ".mat", variables, do_compression=True)


for layout in ("csr", "csc", "coo", "dia"):
    sp.save_npz(layout + ".npz", sp.csr_array(A).asformat(layout))
sp.save_npz("repeats.npz", sp.coo_array(([1, 1, 1], ([0, 2, 0], [1, 3, 1])), shape=(4, 4)))
csr = sp.csr_array(A)
np.savez_compressed("prefixed.npz", adj_data=csr.data, adj_indices=csr.indices, adj_indptr=csr.indptr,
                    adj_shape=csr.shape, node_names=NAMES, labels=[1, 1, 2, 2])
np.savez("members.npz", one=A, two=2 * A, names=NAMES, coords=XY, age=[30, 40])
np.savez_compressed("unlike.npz", A=A, affine=np.eye(5))
np.savez_compressed("runs.npz", ids=[9, 8, 7, 6], run1=[1, 1, 2, 2], run2=["x", "y", "y", ""])
np.save("pickled.npy", cell(A, A))
np.save("records.npy", np.zeros(2, dtype=[("source", int), ("target", int)]))

mat("last", A=np.dstack([A, 2 * A]), labels=cell(*NAMES), Coord=XY)
mat("first", A=np.stack([A, 2 * A]))
mat("logical", A=sp.csc_array(A > 0), B=A > 0, Z=sp.csc_array(A * 1j))
mat("cell", A=cell(A, np.zeros((0, 0)), sp.csc_array(2 * A)))
mat("mixed", A=cell(A, "note", {"B": 2 * A}))
mat("struct", P={"A": A, "notes": NAMES, "aux": {"nodename": NAMES}}, Q={"A": 2 * A})
mat("subjects", s=np.array([(A, cell(*"abcd")), (2 * A, cell(*"dcba"))], dtype=[("A", object), ("labels", object)]))
mat("groups", controls=cell(2 * A), patients=np.dstack([A, 2 * A]), labels=cell(*NAMES))
np.savez("comma.npz", **{"a": A, "b": A, "a,b": 2 * A})
mat("repeated", A=A, labels=cell(*"abab"))
mat("rivals", A=A, labels=cell(*"abcd"), regions=cell(*"wxyz"))
mat("partitions", S=LABELS, names=cell(*"abcd"))

SERIES = np.array([[1, 2, 4], [2, 4, 3], [3, 6, 2], [5, 10, 0.0]])
mat("series", stack=np.stack([SERIES, SERIES[:, ::-1]], axis=2), cell=cell(SERIES, SERIES[:3, ::-1]), rois=NAMES[:3].astype(object))
