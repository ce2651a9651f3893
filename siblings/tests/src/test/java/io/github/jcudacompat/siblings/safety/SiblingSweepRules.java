package io.github.jcudacompat.siblings.safety;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.jcufft.cufftType.CUFFT_C2C;
import static jcuda.jcurand.curandDirectionVectorSet.CURAND_DIRECTION_VECTORS_32_JOEKUO6;
import static jcuda.jcurand.curandDirectionVectorSet.CURAND_DIRECTION_VECTORS_64_JOEKUO6;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_PSEUDO_DEFAULT;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_PHILOX4_32_10;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SOBOL64;
import static jcuda.jcusolver.cusolverEigRange.CUSOLVER_EIG_RANGE_ALL;
import static jcuda.jcusolver.cusolverIRSRefinement.CUSOLVER_IRS_REFINE_CLASSICAL;
import static jcuda.jcusolver.cusolverPrecType.CUSOLVER_R_32F;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparsePointerMode.CUSPARSE_POINTER_MODE_DEVICE;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.kit.Backends;
import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.sweep.Entry;
import io.github.jcudacompat.kit.sweep.Slot;
import io.github.jcudacompat.kit.sweep.SweepRules;
import io.github.jcudacompat.kit.sweep.ValidArguments;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.compat.internal.backend.Queries;
import jcuda.jcufft.cufftType;
import jcuda.jcusparse.JCusparse;
import jcuda.jcusparse.cusparseHandle;

/** Every matrix has the order 4. A sparse one has its entries or blocks on the diagonal. */
public final class SiblingSweepRules extends SweepRules {
    private static final int ORDER = 4;
    private static final int WORKSPACE_BYTES = 1 << 25;
    private static final int HOST_WORKSPACE_BYTES = 1 << 16;
    private static final int[] RISING = IntStream.range(0, 64).toArray();

    private static final String MATRIX_DESCRIPTION =
            "cusparseMatDescr cusparseCreateMatDescr cusparseDestroyMatDescr\n";

    private static final Map<String, String> HANDLES = Map.of(
            "Curand", """
            curandGenerator curandCreateGenerator curandDestroyGenerator
            curandDiscreteDistribution curandCreatePoissonDistribution curandDestroyDistribution
            """,
            "Cufft", "cufftHandle cufftCreate cufftDestroy",
            "Cusparse",
                    MATRIX_DESCRIPTION
                            + infos("Bsric02 Bsrilu02 Bsrsm2 Bsrsv2 Csric02 Csrilu02 Csru2csr Prune", "cusparse") + """
            cusparseHandle cusparseCreate cusparseDestroy
            cusparseColorInfo cusparseCreateColorInfo cusparseDestroyColorInfo
            cusparseSpVecDescr cusparseCreateSpVec cusparseDestroySpVec
            cusparseDnVecDescr cusparseCreateDnVec cusparseDestroyDnVec
            cusparseSpMatDescr cusparseCreateCsr cusparseDestroySpMat
            cusparseDnMatDescr cusparseCreateDnMat cusparseDestroyDnMat
            cusparseConstSpVecDescr cusparseCreateConstSpVec cusparseDestroySpVec
            cusparseConstDnVecDescr cusparseCreateConstDnVec cusparseDestroyDnVec
            cusparseConstSpMatDescr cusparseCreateConstCsr cusparseDestroySpMat
            cusparseConstDnMatDescr cusparseCreateConstDnMat cusparseDestroyDnMat
            cusparseSpGEMMDescr cusparseSpGEMM_createDescr cusparseSpGEMM_destroyDescr
            cusparseSpSVDescr cusparseSpSV_createDescr cusparseSpSV_destroyDescr
            cusparseSpSMDescr cusparseSpSM_createDescr cusparseSpSM_destroyDescr
            """,
            "CusolverDn", infos("Syevj Gesvdj", "cusolverDn") + """
            cusolverDnHandle cusolverDnCreate cusolverDnDestroy
            cusolverDnParams cusolverDnCreateParams cusolverDnDestroyParams
            cusolverDnIRSParams cusolverDnIRSParamsCreate cusolverDnIRSParamsDestroy
            cusolverDnIRSInfos cusolverDnIRSInfosCreate cusolverDnIRSInfosDestroy
            """,
            "CusolverSp",
                    MATRIX_DESCRIPTION + infos("Csrqr", "cusolverSp")
                            + "cusolverSpHandle cusolverSpCreate cusolverSpDestroy",
            "CusolverRf", "cusolverRfHandle cusolverRfCreate cusolverRfDestroy",
            "CusolverMg", """
            cusolverMgHandle cusolverMgCreate cusolverMgDestroy
            cudaLibMgGrid cusolverMgCreateDeviceGrid cusolverMgDestroyGrid
            cudaLibMgMatrixDesc cusolverMgCreateMatrixDesc cusolverMgDestroyMatrixDesc
            """);

    /** A pattern for a function, and the functions that come before it, which may refer to its groups. */
    private static final Map<String, String> PREPARATIONS = Map.ofEntries(
            Map.entry("cufftGetSize|cufftSetWorkArea", "cufftMakePlan1d"),
            Map.entry(
                    "cusparse(.)([bc]sr(?:sv2|sm2|ic02|ilu02))(_solve)?",
                    "cusparse$1$2_bufferSize cusparse$1$2_analysis"),
            Map.entry("cusparseX(\\w+)_zeroPivot", "cusparseS$1_bufferSize cusparseS$1_analysis"),
            Map.entry("cusparse(.)(csru2csr)", "cusparse$1csru2csr_bufferSizeExt"),
            Map.entry("cusparse(.)csr2csru", "cusparse$1csru2csr_bufferSizeExt cusparse$1csru2csr"),
            Map.entry("(cusparseSpS[VM])_analysis", "$1_bufferSize"),
            Map.entry("(cusparseSpS[VM])_solve", "$1_bufferSize $1_analysis"),
            Map.entry("(cusparse.prune\\w+2csr)ByPercentage", "$1NnzByPercentage"),
            Map.entry("cusparseDenseToSparse_convert", "cusparseDenseToSparse_analysis"),
            Map.entry("cusparse(SpGEMM)_(compute|getNumProducts|estimateMemory)", "cusparse$1_workEstimation"),
            Map.entry("cusparse(SpGEMM)_copy", "cusparse$1_workEstimation cusparse$1_compute"),
            Map.entry("(cusparseSpGEMMreuse)_nnz", "$1_workEstimation"),
            Map.entry("(cusparseSpGEMMreuse)_copy", "$1_workEstimation $1_nnz"),
            Map.entry("(cusparseSpGEMMreuse)_compute", "$1_workEstimation $1_nnz $1_copy"),
            Map.entry("(cusolverDnIRS)X.*", "$1ParamsSetSolverPrecisions $1ParamsSetRefinementSolver"),
            Map.entry("(cusolverSp).csrqrBufferInfoBatched", "$1XcsrqrAnalysisBatched"),
            Map.entry("(cusolverSp)(.)csrqrsvBatched", "$1XcsrqrAnalysisBatched $1$2csrqrBufferInfoBatched"),
            Map.entry("(cusolverRf)Analyze", "$1SetupHost"),
            Map.entry(
                    "(cusolverRf)(ResetValues|Refactor|Solve|Access\\w+|Extract\\w+)",
                    "$1SetupHost $1Analyze $1Refactor"),
            Map.entry("(cusolverRf)BatchAnalyze", "$1SetResetValuesFastMode $1BatchSetupHost"),
            Map.entry(
                    "(cusolverRf)Batch(Reset\\w+|Refactor|Solve|ZeroPivot)",
                    "$1SetResetValuesFastMode $1BatchSetupHost $1BatchAnalyze $1BatchRefactor"),
            Map.entry("cusolverMg(Syevd|[GP]\\w+)(_bufferSize)?", "cusolverMgDeviceSelect"));

    private Pointer workspace;

    @Override
    protected List<Map.Entry<Pattern, Integer>> numbers() {
        return List.of(
                rule("\\w+gesvda\\w+ stride.", ORDER * ORDER),
                rule(".* rng_type", CURAND_RNG_PSEUDO_PHILOX4_32_10),
                rule("curand\\w+ order", CURAND_ORDERING_PSEUDO_DEFAULT),
                rule("curandGetDirectionVectors32 set", CURAND_DIRECTION_VECTORS_32_JOEKUO6),
                rule("curandGetDirectionVectors64 set", CURAND_DIRECTION_VECTORS_64_JOEKUO6),
                rule("cufft(?!GetProperty)\\w+ type", CUFFT_C2C),
                rule(".* (csr\\w+|csc\\w+|\\w*[iI]dx)Type", CUSPARSE_INDEX_32I),
                rule(".* solver_\\w+_precision", CUSOLVER_R_32F),
                rule(".* refinement_solver", CUSOLVER_IRS_REFINE_CLASSICAL),
                rule(".* range", CUSOLVER_EIG_RANGE_ALL),
                rule(".* (lwork|Lwork)", WORKSPACE_BYTES / 16),
                rule(".* (lwork_bytes|workspaceInBytes(OnDevice)?)", WORKSPACE_BYTES),
                rule(".* workspaceInBytesOnHost", HOST_WORKSPACE_BYTES),
                rule(
                        "cusolver(Dn.potrsBatched|Rf\\w+|Mg\\w+) (nrhs|NRHS)|"
                                + "cusolverMg\\w+ (nbDevices|num\\w+Devices|[IJ][AB])",
                        1),
                rule(
                        ".* (percentage|val|rank|batch|[io]stride|direction|lambda|num_dimensions|"
                                + "order|itype|k1|il|jobz|enable_boost)",
                        1),
                rule(
                        ".* (copyValues|fastMode|solveAlg|sizeOfMask|chunk_fraction|batchCount|"
                                + "batchSize)|\\w+Csr2csc\\w+ alg|\\w+gesvdr\\w* [kp]",
                        1),
                rule(".* \\w*[bB]lock(Dim[AC]?|Size)(?<!cusolverMg.{1,40})", 2),
                rule(
                        ".* ([MN]|[mnk]b|n[xyz]|nnz\\w*|num|[io]dist|ld|k2|iu|ellCols|maxite\\w*|max_sweeps|niters)",
                        ORDER),
                rule("\\w+bsr\\w+ ld\\w", 2 * ORDER),
                rule("\\w+gtsv\\w+ batchStride", ORDER));
    }

    @Override
    protected String handles() {
        return HANDLES.getOrDefault(library(), "");
    }

    @Override
    protected Optional<Object> valueFor(Slot slot, ValidArguments valid) {
        Class<?> type = slot.javaType();
        if (slot.is("cufftExec\\w+ (plan|handle)")) {
            return Optional.of(planFor(slot, valid));
        }
        if (slot.is("cusparse(Const)?(Csc|Coo|BlockedEll)(Get|Set\\w+) spMatDescr")) {
            String format = slot.function().name().replaceAll("cusparse|Const|Get|Set.*", "");
            return Optional.of(valid.made(
                    "cusparseCreate" + (type.getName().contains("Const") ? "Const" : "") + format, Map.of()));
        }
        if (slot.is("curand(GenerateLongLong|SetQuasi\\w+) generator")) {
            return Optional.of(valid.made("curandCreateGenerator", Map.of("rng_type", CURAND_RNG_QUASI_SOBOL64)));
        }
        return Optional.ofNullable(
                type == Pointer.class ? pointerFor(slot, valid) : type.isArray() ? arrayFor(slot, valid) : null);
    }

    @Override
    protected void prepareFor(Entry entry, ValidArguments valid) {
        String function = entry.function().name();
        PREPARATIONS.forEach((pattern, before) -> {
            if (function.matches(pattern)) {
                Stream.of(function.replaceFirst("^(?:" + pattern + ")$", before).split(" "))
                        .forEach(earlier -> valid.call(earlier, Map.of()));
            }
        });
    }

    @Override
    protected boolean needsPreparing(Class<?> handle) {
        return handle.getSimpleName()
                .matches(".*Info|cusparseSp(GEMM|SV|SM)Descr|cusolver(Rf|Mg)Handle|cusolverDnIRS.*|cufftHandle");
    }

    @Override
    protected boolean outlivesItsContext(Class<?> handle) {
        return super.outlivesItsContext(handle) || handle.getName().matches("jcuda\\.jcu.*(?<!Handle|Distribution)");
    }

    @Override
    protected boolean mayFault(Function function) {
        return function.isRoutine() || function.enqueues() || function.name().matches("cufft.*Plan.*|cusparseSpMMOp");
    }

    @Override
    protected String leftOutOnGpu() {
        return String.join(
                "|",
                "\\w+ (?i:lwork|workspaceInBytes)\\w*: (-1|0)",
                "\\w+ maxite: 2147483647",
                "\\w+ (dB|externalBuffer\\d?): null",
                "\\w+ array_d_\\w+: \\[0] null",
                "cusolverRf\\w+ h_csr(Row|Col)\\w+: .*(an array|buffer|mapping).*");
    }

    @Override
    protected boolean mayBeEmpty(Slot slot) {
        return slot.is("\\w+_bufferSize (d?ipiv|array_d_\\w+)");
    }

    /** An alias adds no check of its own, and the CPU back end cannot create the info objects of these solvers. */
    @Override
    protected boolean leavesOut(Function function) {
        return function.name().startsWith("cufftExec") && function.body() instanceof Function.Alias
                || !Backends.isGpu() && function.name().matches(".*_(zeroPivot|numericBoost)");
    }

    @Override
    protected boolean keepsItsHandle(String function) {
        return !function.matches("(?i).*(destroy|set[A-Z]|create).*|cufft.*|cusolverRf.*|cusolverMgDevice.*|"
                + "cusparseSp(GEMM|S[VM]).*|.*DenseToSparse.*");
    }

    @Override
    protected boolean hasOutputsOnFailure(String function) {
        return function.matches(".*[zZ]eroPivot|cusolverMg.*|cusolverRf(Extract|Access).*|.*Destroy.*|cufftPlan.d|"
                + ".*gvdx_bufferSize|.*Xgesvdp");
    }

    @Override
    protected void putScalarsOnDevice(Object handle) {
        JCusparse.cusparseSetPointerMode((cusparseHandle) handle, CUSPARSE_POINTER_MODE_DEVICE);
    }

    private static Object planFor(Slot slot, ValidArguments valid) {
        String type = "CUFFT_" + slot.function().name().substring("cufftExec".length());
        return valid.made(
                "cufftPlan1d",
                Map.of(
                        "type",
                        IntStream.range(0, 128)
                                .filter(each -> cufftType.stringFor(each).equals(type))
                                .sum()));
    }

    private Pointer pointerFor(Slot slot, ValidArguments valid) {
        Kind kind = slot.type().kind();
        if (kind == Kind.CONVERTED) {
            return slot.written() ? new Pointer() : Pointer.to(new byte[HOST_WORKSPACE_BYTES]);
        }
        if (kind == Kind.HOST || kind == Kind.SCALAR) {
            return slot.is(".* pBuffer")
                    ? Pointer.to(new byte[HOST_WORKSPACE_BYTES])
                    : slot.is(".* h_csrValA_array")
                            ? Pointer.to(Pointer.to(contentsOf(slot)))
                            : Pointer.to(contentsOf(slot));
        }
        if (slot.is("(?i).*(buffer\\d?|bufferOnDevice|work(space|Area)?| Temp)")) {
            return workspace()
                    .withByteOffset(
                            slot.is(".*\\d") ? (slot.name().charAt(slot.name().length() - 1) - '0') << 22 : 0);
        }
        Pointer memory = valid.operand(slot.toString().replace("Batched", ""));
        upload(memory, Pointer.to(contentsOf(slot)), 4L * contentsOf(slot).length);
        if (slot.is("\\w+potr[fs]Batched (Aarray|A|B)|.*_array")) {
            Pointer table = valid.operand(slot.toString().replace("Batched", "") + " table");
            upload(table, Pointer.to(memory), Long.BYTES);
            return table;
        }
        return memory;
    }

    /** Indices rise by one. Numbers are small but not zero, whatever their type. */
    private static int[] contentsOf(Slot slot) {
        if (slot.is(".*(EndPtr\\w*| (devIpiv|ipiv))")) {
            return Arrays.copyOfRange(RISING, 1, RISING.length);
        }
        if (slot.is(".*(Ptr[ABCLU]?|Ind[ABCLU]?|Offsets| indices|coo(Rows|Cols)A?| (h_)?[PQpq]|"
                + " map)(?<!HostPtr|outputPtr)")) {
            return RISING.clone();
        }
        int word = slot.is(".* (nnzPer\\w+)") ? 1 : slot.is(".* (data|threshold)") ? 0 : Float.floatToRawIntBits(1);
        boolean sparse = slot.is("\\w+(nnz|[dD]ense2\\w+) A|\\w+DnMat values");
        return IntStream.range(0, 256).map(i -> sparse && i % 5 != 0 ? 0 : word).toArray();
    }

    private Object arrayFor(Slot slot, ValidArguments valid) {
        if (slot.is("cufftExec.*")) {
            return Array.newInstance(slot.javaType().getComponentType(), 4 * ORDER);
        }
        if (slot.is(".* (bufferSize\\d)")) {
            return new long[] {1 << 22};
        }
        if (slot.is(".* (deviceId|options)")) {
            return slot.name().equals("options")
                    ? LongStream.generate(() -> -1).limit(40).toArray()
                    : new int[1];
        }
        if (slot.is("cufft.*embed")) {
            return slot.javaType() == int[].class ? new int[] {ORDER} : new long[] {ORDER};
        }
        if (slot.is(".* (d?ipiv|array_d_IPIV)")) {
            int[] pivots = IntStream.rangeClosed(1, ORDER).toArray();
            return slot.javaType() == int[].class
                    ? pivots
                    : slot.javaType() == long[].class
                            ? Arrays.stream(pivots).asLongStream().toArray()
                            : new int[][] {pivots};
        }
        if (slot.javaType() == Pointer[].class) {
            return new Pointer[] {slot.is(".*work") ? workspace() : valid.operand(slot.toString())};
        }
        return slot.is("curandGet(Direction|Scramble).*")
                ? Array.newInstance(slot.javaType().getComponentType(), 1)
                : null;
    }

    /** The first call may be in a context that is about to be destroyed. */
    private Pointer workspace() {
        if (workspace == null || !Queries.isKnown(Legacy.valueOf(workspace))) {
            workspace = filled(new Pointer(), memory -> cudaMalloc(memory, WORKSPACE_BYTES));
        }
        return workspace;
    }

    private static void upload(Pointer memory, Pointer contents, long bytes) {
        cudaMemcpy(memory, contents, bytes, cudaMemcpyHostToDevice);
    }

    private static String infos(String names, String prefix) {
        return Stream.of(names.split(" "))
                .map(name -> "%sInfo %sCreate%sInfo %2$sDestroy%3$sInfo\n"
                        .formatted(name.toLowerCase(Locale.ROOT), prefix, name))
                .collect(Collectors.joining());
    }
}
