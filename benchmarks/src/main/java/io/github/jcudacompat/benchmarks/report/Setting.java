package io.github.jcudacompat.benchmarks.report;

import io.github.jcudacompat.benchmarks.gpu.Transfer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The conditions under which copies are timed, each with its sizes in KiB. The size 0 stands for four bytes. */
public enum Setting {
    ALL_CORES("All cores", 0, 4, 64, 256, 1 << 10, 4 << 10, 16 << 10, 64 << 10, 256 << 10),
    FOUR_CORES("4 cores", 0, 64, 256, 1 << 10, 4 << 10, 16 << 10, 64 << 10),
    TWO_CORES("2 cores", 0, 64, 256, 1 << 10, 4 << 10, 16 << 10, 64 << 10),
    ONE_CORE("1 core", 0, 64, 256, 1 << 10, 4 << 10, 16 << 10, 64 << 10),
    BUSY("All cores busy", 64, 1 << 10, 16 << 10),

    /** Few sizes, because each sample costs a second. */
    IDLE("After an idle second", 0, 256, 1 << 10, 4 << 10);

    final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes it.
    private final int[] kibibytes;

    Setting(String title, int... kibibytes) {
        this.title = title;
        this.kibibytes = kibibytes;
    }

    public List<Integer> sizes() {
        return IntStream.of(kibibytes)
                .mapToObj(size -> size == 0 ? Float.BYTES : size << 10)
                .toList();
    }

    public List<Transfer> transfers() {
        return this == BUSY || this == IDLE ? List.of(Transfer.UPLOAD, Transfer.DOWNLOAD) : List.of(Transfer.values());
    }

    /** The facade shares the legacy API's copy path, and adds a fixed cost that two settings are enough to show. */
    public boolean includesFacade() {
        return this == ALL_CORES || this == TWO_CORES;
    }

    Stream<Work> works() {
        return sizes().stream()
                .flatMap(bytes -> transfers().stream().map(transfer -> Work.copy(this, transfer, bytes)));
    }
}
