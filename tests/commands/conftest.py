from tests.scene.conftest import things

__all__ = ["things"]
