package jcuda.compat.toy.internal.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.library.NativeLibrary;
import jcuda.jtoy.toyStatus;

/** A library whose file has a version of its own, and not CUDA's. */
public final class ToyLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new ToyLibrary();

    @Override
    public String title() {
        return "Toy";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return Map.of(
                Failure.INVALID_HANDLE, toyStatus.TOY_BAD_HANDLE,
                Failure.NOT_SUPPORTED, toyStatus.TOY_NOT_SUPPORTED,
                Failure.OTHER, toyStatus.TOY_FAILED);
    }

    @Override
    public List<FileName> files() {
        return List.of(new FileName(13, "libtoy.so.5", "toy64_5.dll"), new FileName(12, "libtoy.so.4", "toy64_4.dll"));
    }

    @Override
    public List<String> entryClasses() {
        return List.of("jcuda.jtoy.JToy");
    }

    @Override
    public Optional<Replaced> replaced() {
        return Optional.of(new Replaced("JToy", "jtoy", List.of("JToy"), "jcuda-compat-toy"));
    }
}
