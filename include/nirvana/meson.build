public_generated = []
