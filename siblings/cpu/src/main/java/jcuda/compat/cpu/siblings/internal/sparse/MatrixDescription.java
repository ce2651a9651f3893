package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseMatrixType.CUSPARSE_MATRIX_TYPE_GENERAL;
import static jcuda.jcusparse.cusparseMatrixType.CUSPARSE_MATRIX_TYPE_TRIANGULAR;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.link.ConstantStrings;
import jcuda.jcusparse.cusparseStatus;

/** A {@code cusparseMatDescr}, and the small functions that need no handle. */
final class MatrixDescription {
    private static final HandleTable<MatrixDescription> HANDLES =
            new HandleTable<>("cusparseMatDescr", Status.INVALID_VALUE);

    /** By the ends of their functions' names. Each starts as 0. */
    private final Map<String, Integer> settings = new ConcurrentHashMap<>();

    /** Returns the index base of a matrix that must be general. */
    static int baseOfGeneral(long description) {
        if (get("cusparseGetMatType", description) != CUSPARSE_MATRIX_TYPE_GENERAL) {
            throw Status.NOT_SUPPORTED
                    .because("the matrix must be general")
                    .reportedAs(CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
        }
        return get("cusparseGetMatIndexBase", description);
    }

    @Implements("cusparseCreateMatDescr")
    static void create(long description) {
        Host.putLong(description, HANDLES.add(new MatrixDescription()));
    }

    @Implements("cusparseDestroyMatDescr")
    static void destroy(long description) {
        if (description != 0) {
            HANDLES.remove(description);
        }
    }

    @Implements("cusparseSetMat{Type,FillMode,DiagType,IndexBase}")
    static void set(String function, long description, int value) {
        int last = function.equals("cusparseSetMatType") ? CUSPARSE_MATRIX_TYPE_TRIANGULAR : 1;
        HANDLES.get(description)
                .settings
                .put(function.replace("Set", "Get"), StatusException.requireWithin("the value", value, 0, last));
    }

    @Implements("cusparseGetMat{Type,FillMode,DiagType,IndexBase}")
    static int get(String function, long description) {
        return HANDLES.get(description).settings.getOrDefault(function, 0);
    }

    @Implements(value = "cusparseGetError{Name,String}", anytime = true)
    static long statusText(String function, int status) {
        String name = cusparseStatus.stringFor(status);
        String words = name.replace("CUSPARSE_STATUS_", "").replace('_', ' ').toLowerCase(Locale.ROOT);
        return ConstantStrings.addressOf(
                !name.startsWith("CUSPARSE") ? "unrecognized error code" : function.endsWith("Name") ? name : words);
    }
}
