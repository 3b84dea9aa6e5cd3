"""The names that the hosted grader lacks. Made by scripts/list_lacking.py."""

PYTHON = (3, 10)
VERSIONS = "Python 3.10, numpy 2.2 and scipy 1.15"
MODULES = "annotationlib compression tomllib"
NAMES = {
    "collections.abc": "Buffer",
    "contextlib": "chdir",
    "copy": "replace",
    "datetime": "UTC",
    "decimal": "IEEEContext IEEE_CONTEXT_MAX_BITS",
    "enum": """
        CONFORM CONTINUOUS EJECT EnumCheck EnumDict EnumType FlagBoundary KEEP NAMED_FLAGS ReprEnum
        STRICT StrEnum UNIQUE global_enum global_enum_repr global_flag_repr global_str member
        nonmember pickle_by_enum_name pickle_by_global_name property verify
    """,
    "functools": "Placeholder",
    "heapq": """
        heapify_max heappop_max heappush_max heappushpop_max heapreplace_max
    """,
    "itertools": "batched",
    "logging": "getHandlerByName getHandlerNames getLevelNamesMapping",
    "math": "cbrt exp2 fma sumprod",
    "operator": "call is_none is_not_none",
    "random": "binomialvariate",
    "re": "NOFLAG PatternError",
    "statistics": "kde kde_random",
    "types": "CapsuleType get_original_bases",
    "typing": """
        LiteralString Never NoDefault NotRequired ReadOnly Required Self TypeAliasType TypeIs
        TypeVarTuple Unpack assert_never assert_type clear_overloads dataclass_transform
        evaluate_forward_ref get_overloads get_protocol_members is_protocol override reveal_type
    """,
    "warnings": "deprecated",
    "numpy": """
        ALLOW_THREADS AxisError BUFSIZE CLIP ComplexWarning DataSource ERR_CALL ERR_DEFAULT
        ERR_IGNORE ERR_LOG ERR_PRINT ERR_RAISE ERR_WARN FLOATING_POINT_SUPPORT FPE_DIVIDEBYZERO
        FPE_INVALID FPE_OVERFLOW FPE_UNDERFLOW MAXDIMS MAY_SHARE_BOUNDS MAY_SHARE_EXACT
        ModuleDeprecationWarning RAISE RankWarning SHIFT_DIVIDEBYZERO SHIFT_INVALID SHIFT_OVERFLOW
        SHIFT_UNDERFLOW TooHardError UFUNC_BUFSIZE_DEFAULT UFUNC_PYVALS_NAME
        VisibleDeprecationWarning WRAP add_docstring add_newdoc add_newdoc_ufunc byte_bounds cast
        chararray clongfloat compare_chararrays deprecate deprecate_with_doc disp
        fastCopyAndTranspose find_common_type format_parser get_array_wrap geterrobj issctype
        issubclass_ issubsctype longcomplex lookfor maximum_sctype minmax msort nbytes obj2sctype
        recfromcsv recfromtxt safe_eval sctype2char sctypes set_numeric_ops set_string_function
        seterrobj singlecomplex source top_k tracemalloc_domain who
    """,
    "numpy.ma": "assert_array_equal minmax unwrap",
    "numpy.testing": "BLAS_SUPPORTS_FPE HAS_SUBPROCESSES IS_IOS",
    "numpy.typing": "Array0D Array1D Array2D Array3D Array4D",
    "scipy.signal": "closest_STFT_dual_window firwin_2d whittaker_henderson",
    "scipy.sparse": "expand_dims matrix_transpose permute_dims swapaxes",
    "scipy.sparse.linalg": "funm_multiply_krylov",
    "scipy.stats": """
        Binomial Logistic estimated_cdf matrix_t quantile spearmanrho
    """,
}
