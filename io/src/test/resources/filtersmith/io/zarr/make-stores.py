"""Writes stores.zip, with zarr-python 3, xarray, rioxarray and GDAL's gdal_translate. The sample at C-order index i is i * 7 // 5 % 97."""
import pathlib, shutil, subprocess, tempfile
import numcodecs, numpy, rioxarray, tifffile, xarray, zarr
from zarr.codecs import BloscCodec, BytesCodec, Crc32cCodec, GzipCodec, ShardingCodec, TransposeCodec

folder = pathlib.Path(tempfile.mkdtemp())


def samples(shape, dtype):
    return (numpy.arange(numpy.prod(shape)) * 7 // 5 % 97).reshape(shape).astype(dtype)


def array(name, shape, dtype, chunks, version=3, **options):
    zarr.create_array(folder / f"{name}.zarr", data=samples(shape, dtype), chunks=chunks, zarr_format=version, **options)


for codec, shuffle in ("blosclz", 1), ("lz4", 1), ("lz4", 2), ("zlib", 0), ("zstd", 2):
    array(f"{codec}-{shuffle}", (41, 50), "u2", (41, 50), 2, compressors=numcodecs.Blosc(codec, 5, shuffle, 1024))
array("fortran", (9, 11, 3), ">u2", (8, 6, 2), 2, order="F", compressors=numcodecs.Zlib(),
      chunk_key_encoding={"name": "v2", "separator": "/"})
array("first", (3, 9, 11), "i1", (2, 9, 8), 2, compressors=numcodecs.LZ4(), attributes={"units": "K", "by": "me"})
array("half", (9, 11), "f2", (9, 6), serializer=BytesCodec(endian="big"), compressors=[GzipCodec(), Crc32cCodec()],
      chunk_key_encoding={"name": "default", "separator": "."})
array("five", (2, 2, 3, 5, 6), "i8", (2, 1, 2, 5, 6), filters=[TransposeCodec(order=(3, 0, 4, 2, 1))])
array("shards", (5, 12, 16), "u2", (2, 4, 8), shards=(4, 8, 16), compressors=BloscCodec(shuffle="shuffle"))
array("wrapped", (12, 16), "f4", (8, 16), filters=[TransposeCodec(order=(1, 0))],
      serializer=ShardingCodec(chunk_shape=(8, 4), index_location="start"))
zarr.create_array(folder / "sparse.zarr", shape=(8, 8), dtype="u1", chunks=(2, 2), shards=(4, 4), fill_value=9)[:2, :2] = 1

group = zarr.create_group(folder / "ome.zarr")
group.create_group("labels")
for level in 0, 1:
    group.create_array(str(level), data=samples((2, 3, 8 >> level, 12 >> level), "u2"), chunks=(2, 3, 8, 12))
group.attrs["ome"] = {
    "version": "0.5",
    "multiscales": [{
        "axes": [{"name": "c", "type": "channel"}] + [{"name": n, "type": "space", "unit": "micrometer"} for n in "zyx"],
        "datasets": [{"path": str(level), "coordinateTransformations": [
            {"type": "scale", "scale": [1, 2, 0.25 * (level + 1), 0.25 * (level + 1)]},
            {"type": "translation", "translation": [0, 0, 10, 20]}]} for level in (0, 1)]}],
    "omero": {"channels": [{"label": name, "color": colour, "window": {"min": 0, "max": 65535, "start": 5, "end": 90}}
                           for name, colour in (("DAPI", "0000FF"), ("GFP", "00FF00"))]}}

cube = xarray.Dataset({"t2m": (("time", "level", "lat", "lon"), samples((2, 2, 4, 5), "f4"))}, coords={
    "time": ("time", [0, 31], {"units": "days since 0001-01-01", "calendar": "noleap", "bounds": "time_bnds"}),
    "level": numpy.array([2**62 + 1, 0]), "lat": numpy.array([-80, -30, 30, 80], ">f4"), "lon": numpy.arange(5, dtype="i2"),
    "name": ("time", numpy.array(["\u00e9t\u00e9", ""], object)), "run": "ab", "zero": 0, "gap": ("level", [numpy.nan, numpy.nan]),
    "height": (("lat", "lon"), samples((4, 5), "u1"), {"by": "me"})})
cube["time_bnds"] = ("time", "nv"), [[0, 31], [31, 59]]
for version in 2, 3:
    cube.to_zarr(folder / f"cube{version}.zarr", zarr_format=version, encoding={"height": {"chunks": (3, 2)}})
scene = xarray.DataArray(samples((3, 4, 5), "u2"), dims=("band", "y", "x"), name="scene", attrs={"long_name": list("rgn")}, coords={
    "band": ["r", "g", "n"], "wavelength": ("band", [665, 560, 842]), "y": 0.7 - 0.1 * numpy.arange(4), "x": 0.1 * numpy.arange(5)})
scene.rio.write_crs(4326).rio.write_transform().to_zarr(folder / "scene.zarr", zarr_format=2)

source = folder / "source.tif"
tifffile.imwrite(source, samples((5, 7, 3), "u1"))
for name, options in (("gdal", ["FORMAT=ZARR_V2", "BLOCKSIZE=5,7,3"]), ("bands", ["FORMAT=ZARR_V2", "SINGLE_ARRAY=NO"]),
                      ("spatial", ["FORMAT=ZARR_V3", "SINGLE_ARRAY=NO", "GEOREFERENCING_CONVENTION=SPATIAL_PROJ"])):
    subprocess.run(["gdal_translate", "-q", "-of", "Zarr", "-a_srs", "EPSG:32618", "-a_nodata", "7", "-a_ullr", "500000",
                    "4000000", "500210", "3999850", *(w for o in options for w in ("-co", o)), source, folder / f"{name}.zarr"],
                   check=True)
source.unlink()
shutil.make_archive(str(pathlib.Path(__file__).parent / "stores"), "zip", folder)
shutil.rmtree(folder)
