package jcuda.compat.cpu.internal.memory;

/** How an allocation was made. The device can address all four kinds, as a GPU with unified addressing can. */
public enum Kind {
    DEVICE("device memory"),
    MANAGED("managed memory"),
    PINNED("pinned host memory"),
    /** The caller's own memory. */
    REGISTERED("registered host memory");

    private final String description;

    Kind(String description) {
        this.description = description;
    }

    public boolean isHost() {
        return this == PINNED || this == REGISTERED;
    }

    @Override
    public String toString() {
        return description;
    }
}
