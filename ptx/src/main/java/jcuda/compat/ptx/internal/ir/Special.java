package jcuda.compat.ptx.internal.ir;

/** A value that a launch gives its threads. Each is an int. */
public enum Special {
    /** The thread's number in its block. */
    THREAD,
    TID_X,
    TID_Y,
    TID_Z,
    NTID_X,
    NTID_Y,
    NTID_Z,
    CTAID_X,
    CTAID_Y,
    CTAID_Z,
    NCTAID_X,
    NCTAID_Y,
    NCTAID_Z,
    SMID,
    NSMID,
    DYNAMIC_SHARED_BYTES,
    TOTAL_SHARED_BYTES,
    WORKSPACE_HIGH,
    WORKSPACE_LOW,
    GRID_ID;

    /** Whether it is the same for all threads of a block. */
    public boolean isUniform() {
        return this != THREAD && this != TID_X && this != TID_Y && this != TID_Z;
    }
}
