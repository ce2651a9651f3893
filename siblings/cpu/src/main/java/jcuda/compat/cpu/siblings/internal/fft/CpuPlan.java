package jcuda.compat.cpu.siblings.internal.fft;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcufft.cufftResult.CUFFT_INVALID_PLAN;
import static jcuda.jcufft.cufftResult.CUFFT_INVALID_SIZE;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import jcuda.compat.cpu.internal.device.Work;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.StreamChoice;
import jcuda.compat.fft.internal.arguments.PlanLayout;
import jcuda.compat.internal.shape.Shape;
import jcuda.jcufft.cufftType;
import org.jspecify.annotations.Nullable;

/** A plan, and the functions that make and run one. It needs no work area. */
final class CpuPlan {
    private static final int MAX_RANK = 3;
    private static final AtomicInteger LAST_ID = new AtomicInteger();
    private static final Map<Integer, CpuPlan> PLANS = new ConcurrentHashMap<>();

    private final StreamChoice stream = new StreamChoice();
    private volatile @Nullable Fourier fourier;

    @Implements("cufftCreate")
    static void create(long plan) {
        Host.putInt(plan, add(new CpuPlan()));
    }

    @Implements("cufftDestroy")
    static void destroy(int plan) {
        PLANS.remove(plan, find(plan));
    }

    @Implements("cufftPlan1d")
    static void plan(long plan, int nx, int type, int batch) {
        plan(plan, PlanLayout.basic(type, batch, nx));
    }

    @Implements("cufftPlan2d")
    static void planPlane(long plan, int nx, int ny, int type) {
        plan(plan, PlanLayout.basic(type, 1, nx, ny));
    }

    @Implements("cufftPlan3d")
    static void planVolume(long plan, int nx, int ny, int nz, int type) {
        plan(plan, PlanLayout.basic(type, 1, nx, ny, nz));
    }

    @Implements("cufftPlanMany")
    static void planMany(
            long plan,
            int rank,
            long n,
            long inembed,
            int istride,
            int idist,
            long onembed,
            int ostride,
            int odist,
            int type,
            int batch) {
        plan(plan, layout(Integer.BYTES, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch));
    }

    @Implements({"cufftMakePlan1d", "cufftGetSize1d"})
    static void make(String function, int plan, int nx, int type, int batch, long size) {
        make(function, plan, PlanLayout.basic(type, batch, nx), size);
    }

    @Implements({"cufftMakePlan2d", "cufftGetSize2d"})
    static void makePlane(String function, int plan, int nx, int ny, int type, long size) {
        make(function, plan, PlanLayout.basic(type, 1, nx, ny), size);
    }

    @Implements({"cufftMakePlan3d", "cufftGetSize3d"})
    static void makeVolume(String function, int plan, int nx, int ny, int nz, int type, long size) {
        make(function, plan, PlanLayout.basic(type, 1, nx, ny, nz), size);
    }

    @Implements({"cufftMakePlanMany", "cufftGetSizeMany", "cufftMakePlanMany64", "cufftGetSizeMany64"})
    static void makeMany(
            String function,
            int plan,
            int rank,
            long n,
            long inembed,
            long istride,
            long idist,
            long onembed,
            long ostride,
            long odist,
            int type,
            long batch,
            long size) {
        int bytes = function.endsWith("64") ? Long.BYTES : Integer.BYTES;
        make(
                function,
                plan,
                layout(bytes, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch),
                size);
    }

    @Implements("cufftEstimate1d")
    static void estimate(int nx, int type, int batch, long size) {
        estimate(PlanLayout.basic(type, batch, nx), size);
    }

    @Implements("cufftEstimate2d")
    static void estimatePlane(int nx, int ny, int type, long size) {
        estimate(PlanLayout.basic(type, 1, nx, ny), size);
    }

    @Implements("cufftEstimate3d")
    static void estimateVolume(int nx, int ny, int nz, int type, long size) {
        estimate(PlanLayout.basic(type, 1, nx, ny, nz), size);
    }

    @Implements("cufftEstimateMany")
    static void estimateMany(
            int rank,
            long n,
            long inembed,
            int istride,
            int idist,
            long onembed,
            int ostride,
            int odist,
            int type,
            int batch,
            long size) {
        estimate(layout(Integer.BYTES, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch), size);
    }

    @Implements("cufftGetSize")
    static void getSize(int plan, long size) {
        find(plan);
        Host.putLong(size, 0);
    }

    @Implements({"cufftSetWorkArea", "cufftSetAutoAllocation"})
    static void setWorkArea(int plan, long unused) {
        find(plan);
    }

    @Implements("cufftSetStream")
    static void setStream(int plan, long stream) {
        find(plan).stream.set(stream);
    }

    @Implements({"cufftExecC2C", "cufftExecZ2Z"})
    static void execute(String function, int plan, long input, long output, int direction) {
        StatusException.require(Math.abs(direction) == 1, "the direction is neither CUFFT_FORWARD nor CUFFT_INVERSE");
        CpuPlan found = find(plan);
        Fourier made = found.fourier;
        if (made == null) {
            throw invalidPlan("the handle has not been given a plan");
        }
        PlanLayout layout = made.layout();
        String type = cufftType.stringFor(layout.type());
        if (!type.endsWith(function.substring("cufftExec".length()))) {
            throw Status.ILLEGAL_STATE.because("the plan is of the type " + type);
        }
        boolean inPlace = input == output;
        try (Work work = new Work(found.stream.get())) {
            long from = work.device("the input", input, layout.input(inPlace).bytes(layout.batch()));
            long to = work.device("the output", output, layout.output(inPlace).bytes(layout.batch()));
            StatusException.require(
                    (input | output) % (2L * layout.precision()) == 0, "the data is not aligned to a complex number");
            work.submit(false, () -> made.run(from, to, direction > 0));
        }
    }

    @Implements({"cufftExecR2C", "cufftExecD2Z", "cufftExecC2R", "cufftExecZ2D"})
    static void executeReal(String function, int plan, long input, long output) {
        execute(function, plan, input, output, function.matches(".*2[RD]") ? 1 : -1);
    }

    private static void plan(long handle, PlanLayout layout) {
        CpuPlan plan = new CpuPlan();
        plan.fourier = new Fourier(checked(layout));
        Host.putInt(handle, add(plan));
    }

    private static void make(String function, int handle, PlanLayout layout, long size) {
        CpuPlan plan = find(handle);
        estimate(layout, size);
        if (function.startsWith("cufftMake")) {
            plan.fourier = new Fourier(layout);
        }
    }

    private static void estimate(PlanLayout layout, long size) {
        checked(layout);
        Host.putLong(size, 0);
    }

    private static PlanLayout layout(
            int bytes,
            int rank,
            long n,
            long inembed,
            long istride,
            long idist,
            long onembed,
            long ostride,
            long odist,
            int type,
            long batch) {
        requireSize(rank >= 1 && rank <= MAX_RANK, "the rank is " + rank);
        LongFunction<long[]> read = address -> LongStream.range(0, rank)
                .map(i -> bytes == Long.BYTES
                        ? memory().getLong(address + i * bytes)
                        : memory().getInt(address + i * bytes))
                .toArray();
        long[] sizes = read.apply(n);
        checked(PlanLayout.basic(type, batch, sizes));
        return inembed == 0 || onembed == 0
                ? PlanLayout.basic(type, batch, sizes)
                : PlanLayout.advanced(
                        type,
                        batch,
                        rank,
                        sizes,
                        read.apply(inembed),
                        istride,
                        idist,
                        read.apply(onembed),
                        ostride,
                        odist);
    }

    private static PlanLayout checked(PlanLayout layout) {
        requireSize(
                layout.batch() > 0 && layout.sizes().stream().allMatch(size -> size > 0),
                "a size or the batch is not positive");
        Call.size(
                "the number of elements of one signal", layout.sizes().stream().reduce(1L, Shape::times));
        for (PlanLayout.Side side : layout.advanced()) {
            StatusException.require(
                    side.stride() > 0 && (side.distance() >= 0 || layout.batch() == 1),
                    "a stride or a distance is not positive");
            for (int i = 1; i < side.sizes().size(); i++) {
                StatusException.require(
                        side.embedding().get(i) >= side.sizes().get(i), "an embedding is smaller than its signal");
            }
        }
        return layout;
    }

    private static void requireSize(boolean condition, String otherwise) {
        if (!condition) {
            throw Status.INVALID_VALUE.because(otherwise).reportedAs(CUFFT_INVALID_SIZE);
        }
    }

    private static int add(CpuPlan plan) {
        int id = LAST_ID.incrementAndGet();
        PLANS.put(id, plan);
        return id;
    }

    private static CpuPlan find(int id) {
        return Optional.ofNullable(PLANS.get(id)).orElseThrow(() -> invalidPlan("there is no plan of this number"));
    }

    private static StatusException invalidPlan(String explanation) {
        return Status.INVALID_HANDLE.because(explanation).reportedAs(CUFFT_INVALID_PLAN);
    }
}
